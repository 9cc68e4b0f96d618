// Where the engine calls C#. The methods are static, for ahead-of-time compilers, and let no exception by.
#nullable enable
using System;
using System.Runtime.InteropServices;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>IL2CPP and Mono know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    internal static unsafe class Callbacks
    {
        private const int RefusalSize = 512;

        [ThreadStatic] private static IntPtr refusal;

        public static readonly IntPtr Start = Pin<thorp_action_def_start>(OnStart);
        public static readonly IntPtr Wake = Pin<thorp_action_def_wake>(OnWake);
        public static readonly IntPtr Cancel = Pin<thorp_action_def_cancel>(OnCancel);
        public static readonly IntPtr Holds = Pin<thorp_condition_def_holds>(OnHolds);
        public static readonly IntPtr Explain = Pin<thorp_condition_def_explain>(OnExplain);
        public static readonly IntPtr Score = Pin<thorp_score_def_score>(OnScore);
        public static readonly IntPtr Check = Pin<thorp_command_def_check>(OnCheck);
        public static readonly IntPtr Run = Pin<thorp_command_def_run>(OnRun);
        public static readonly IntPtr Courier = Pin<thorp_steward_courier>(OnCourier);
        public static readonly IntPtr Resize = Pin<thorp_allocator_resize>(OnResize);

        private static IntPtr Pin<T>(T callback) where T : Delegate
        {
            GCHandle.Alloc(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        private static T Registered<T>(void* context) => (T)GCHandle.FromIntPtr((IntPtr)context).Target!;

        private enum Moment { Start, Wake, Cancel }

        private static int Act(thorp_action_call* raw, Moment moment)
        {
            var frame = new CallbackFrame(Intent.Change);
            try
            {
                int draws = 0;
                var action = Registered<HostAction>(raw->context);
                var call = new ActionCall(raw, frame.Open(raw->world), action.Name, &draws);
                if (moment == Moment.Cancel)
                {
                    action.Cancel(call);
                    return THORP_ACTION_FAIL;
                }
                return (moment == Moment.Start ? action.Start(call) : action.Wake(call)).Reply;
            }
            catch (Exception exception)
            {
                frame.Keep(exception);
                return THORP_ACTION_FAIL;
            }
            finally
            {
                frame.Close();
            }
        }

        [MonoPInvokeCallback(typeof(thorp_action_def_start))]
        private static int OnStart(thorp_action_call* call) => Act(call, Moment.Start);

        [MonoPInvokeCallback(typeof(thorp_action_def_wake))]
        private static int OnWake(thorp_action_call* call) => Act(call, Moment.Wake);

        [MonoPInvokeCallback(typeof(thorp_action_def_cancel))]
        private static void OnCancel(thorp_action_call* call) => Act(call, Moment.Cancel);

        [MonoPInvokeCallback(typeof(thorp_condition_def_holds))]
        private static byte OnHolds(void* context, thorp_world* world, Id subject, thorp_json* parameters) =>
            OnExplain(context, world, subject, parameters, null, 0);

        [MonoPInvokeCallback(typeof(thorp_condition_def_explain))]
        private static byte OnExplain(void* context, thorp_world* world, Id subject, thorp_json* parameters, byte* reason,
            nuint capacity)
        {
            var frame = new CallbackFrame(Intent.Read);
            try
            {
                var call = new ConditionCall(frame.Open(world), subject, parameters, reason, (int)capacity);
                return Registered<ConditionTest>(context)(call) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                frame.Keep(exception);
                return 0;
            }
            finally
            {
                frame.Close();
            }
        }

        [MonoPInvokeCallback(typeof(thorp_score_def_score))]
        private static int OnScore(void* context, thorp_world* world, Id creature, Id job)
        {
            var frame = new CallbackFrame(Intent.Read);
            try
            {
                return Registered<JobScore>(context)(frame.Open(world), creature, job) ?? THORP_SCORE_NEVER;
            }
            catch (Exception exception)
            {
                frame.Keep(exception);
                return THORP_SCORE_NEVER;
            }
            finally
            {
                frame.Close();
            }
        }

        [MonoPInvokeCallback(typeof(thorp_command_def_check))]
        private static byte* OnCheck(thorp_world* world, thorp_command_call* call)
        {
            string? clause = "its check threw an exception";
            var frame = new CallbackFrame(Intent.Read);
            try
            {
                clause = Registered<Tuple<CommandRun?, CommandCheck?>>(call->context).Item2?.Invoke(new(call, frame.Open(world)));
            }
            catch (Exception exception)
            {
                frame.Keep(exception);
            }
            finally
            {
                frame.Close();
            }
            if (clause == null)
            {
                return null;
            }
            refusal = refusal == IntPtr.Zero ? Marshal.AllocHGlobal(RefusalSize) : refusal;
            Utf8.Write(clause, (byte*)refusal, RefusalSize);
            return (byte*)refusal;
        }

        [MonoPInvokeCallback(typeof(thorp_command_def_run))]
        private static void OnRun(thorp_world* world, thorp_command_call* call)
        {
            var frame = new CallbackFrame(Intent.Change);
            try
            {
                Registered<Tuple<CommandRun?, CommandCheck?>>(call->context).Item1?.Invoke(new(call, frame.Open(world)));
            }
            catch (Exception exception)
            {
                frame.Keep(exception);
            }
            finally
            {
                frame.Close();
            }
        }

        [MonoPInvokeCallback(typeof(thorp_steward_courier))]
        private static ResultCode OnCourier(void* context, byte* command, thorp_error* error) =>
            thorp_world_command((thorp_world*)context, command, null, error);

        [MonoPInvokeCallback(typeof(thorp_allocator_resize))]
        private static void* OnResize(void* context, void* block, nuint size)
        {
            if (size == 0)
            {
                Marshal.FreeHGlobal((IntPtr)block);
                return null;
            }
            try
            {
                return (void*)(block == null ? Marshal.AllocHGlobal((nint)size) : Marshal.ReAllocHGlobal((IntPtr)block, (nint)size));
            }
            catch (OutOfMemoryException)
            {
                return null;
            }
        }
    }
}

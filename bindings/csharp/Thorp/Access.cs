// The guards round every call into a world and every callback out of one.
#nullable enable
using System;
using System.Runtime.ExceptionServices;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>What a call does to a world. Each allows those before it.</summary>
    internal enum Intent
    {
        Read, // any callback may
        Change, // an action or a command may
        Whole, // only between steps
    }

    /// <summary>What this thread is in the middle of.</summary>
    internal static class CallStack
    {
        [ThreadStatic] public static World? World;
        [ThreadStatic] public static ExceptionDispatchInfo? Thrown;
        [ThreadStatic] public static int Callbacks;
    }

    /// <summary>One call into a world. Its end throws what a callback threw meanwhile.</summary>
    internal readonly unsafe ref struct Access
    {
        private readonly World world;
        private readonly World? outer;
        private readonly thorp_world* raw;

        public Access(World world, thorp_world* raw)
        {
            this.world = world;
            this.raw = raw;
            outer = CallStack.World;
            CallStack.World = world;
        }

        public static implicit operator thorp_world*(Access access) => access.raw;

        public void Dispose()
        {
            CallStack.World = outer;
            world.Leave();
            ExceptionDispatchInfo? thrown = CallStack.Thrown;
            CallStack.Thrown = null;
            thrown?.Throw();
        }
    }

    /// <summary>One callback. It keeps the first exception until the engine has returned.</summary>
    internal unsafe ref struct CallbackFrame
    {
        // A callback that sets itself off would overflow the stack, which nothing can catch.
        private const int MostNested = 16;

        private readonly Intent allowed;
        private ExceptionDispatchInfo? thrown;
        private World? world;
        private Intent allowedBefore;

        public CallbackFrame(Intent allowed)
        {
            this.allowed = allowedBefore = allowed;
            world = null;
            thrown = CallStack.Thrown;
            CallStack.Thrown = null;
            CallStack.Callbacks++;
        }

        public World Open(thorp_world* raw)
        {
            if (CallStack.Callbacks > MostNested)
            {
                throw new InvalidOperationException($"Callbacks have set each other off {MostNested} times over.");
            }
            world = CallStack.World!.ForCallback(raw);
            allowedBefore = world.Allowed;
            world.Allowed = allowed < allowedBefore ? allowed : allowedBefore;
            return world;
        }

        public void Keep(Exception exception) => thrown ??= ExceptionDispatchInfo.Capture(exception);

        public readonly void Close()
        {
            if (world != null)
            {
                world.Allowed = allowedBefore;
                world.EndLoan();
            }
            CallStack.Callbacks--;
            CallStack.Thrown = thrown;
        }
    }
}

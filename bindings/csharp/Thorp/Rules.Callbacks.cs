// Actions, conditions, scores and commands that are written in C#.
#nullable enable
using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    public delegate ActionResult ActionStep(ActionCall action);
    public delegate ActionResult ActionStep<TState>(ActionCall action, ref TState state);
    public delegate void ActionCancel(ActionCall action);
    public delegate void ActionCancel<TState>(ActionCall action, ref TState state);
    public delegate bool ConditionTest(ConditionCall condition);
    /// <summary>How many cells farther the creature would walk for the job, or null if it may not take it.</summary>
    public delegate int? JobScore(World world, Id creature, Id job);
    public delegate void CommandRun(CommandCall command);
    /// <summary>Null to let it run, or else why not, as a clause in lower case.</summary>
    public delegate string? CommandCheck(CommandCall command);

    // Callbacks are part of the simulation, and must give the same answers on every machine.
    public sealed unsafe partial class Rules
    {
        /// <summary>Adds an action that content uses as <c>{"do": name}</c>.</summary>
        /// <param name="name">In any letter case.</param>
        /// <param name="start">Called first.</param>
        /// <param name="wake">Called after a wait or a walk. Without it, the action then passes.</param>
        /// <param name="cancel">Called if the action is cut short.</param>
        public Rules AddAction(string name, ActionStep start, ActionStep? wake = null, ActionCancel? cancel = null) =>
            AddAction(new PlainAction(name, start ?? throw new ArgumentNullException(nameof(start)), wake, cancel), 0, 0);

        /// <summary>
        /// The same with state, which starts as zero and is saved byte for byte. Raise
        /// <paramref name="stateVersion"/> when its meaning changes.
        /// </summary>
        public Rules AddAction<TState>(string name, ActionStep<TState> start, ActionStep<TState>? wake = null,
            ActionCancel<TState>? cancel = null, int stateVersion = 0) where TState : unmanaged =>
            AddAction(new StatefulAction<TState>(name, start ?? throw new ArgumentNullException(nameof(start)), wake, cancel),
                sizeof(TState), stateVersion);

        /// <summary>Adds a condition that content uses as <c>{"type": name}</c>. It may only read.</summary>
        public Rules AddCondition(string name, ConditionTest holds) => Add(name, default, (rules, text, _, _, error) =>
        {
            var def = new thorp_condition_def
            {
                size = (uint)sizeof(thorp_condition_def),
                name = text,
                context = ContextFor(holds ?? throw new ArgumentNullException(nameof(holds))),
                holds = Callbacks.Holds,
                explain = Callbacks.Explain,
            };
            return thorp_rules_add_condition(rules, &def, error);
        });

        /// <summary>Adds a score that a job uses as <c>"score": {"host": name}</c>. It may only read.</summary>
        public Rules AddScore(string name, JobScore score) => Add(name, default, (rules, text, _, _, error) =>
        {
            var def = new thorp_score_def
            {
                size = (uint)sizeof(thorp_score_def),
                name = text,
                context = ContextFor(score ?? throw new ArgumentNullException(nameof(score))),
                score = Callbacks.Score,
            };
            return thorp_rules_add_score(rules, &def, error);
        });

        /// <summary>Adds a command, to give with <see cref="Commands{TResult}.Custom"/>.</summary>
        public Rules AddCommand(string name, CommandRun? run = null, CommandCheck? check = null) =>
            Add(name, default, (rules, text, _, _, error) =>
            {
                var def = new thorp_command_def
                {
                    size = (uint)sizeof(thorp_command_def),
                    name = text,
                    context = ContextFor(Tuple.Create(run, check)),
                    check = Callbacks.Check,
                    run = Callbacks.Run,
                };
                return thorp_rules_add_command(rules, &def, error);
            });

        private Rules AddAction(HostAction action, int stateSize, int stateVersion) =>
            Add(action.Name, default, (rules, text, _, _, error) =>
            {
                var def = new thorp_action_def
                {
                    size = (uint)sizeof(thorp_action_def),
                    name = text,
                    context = ContextFor(action),
                    state_size = (uint)stateSize,
                    state_version = stateVersion,
                    start = Callbacks.Start,
                    wake = Callbacks.Wake,
                    cancel = Callbacks.Cancel,
                };
                return thorp_rules_add_action(rules, &def, error);
            });
    }

    internal abstract class HostAction
    {
        protected HostAction(string name) => Name = name;

        public string Name { get; }

        public abstract ActionResult Start(ActionCall call);
        public abstract ActionResult Wake(ActionCall call);
        public abstract void Cancel(ActionCall call);
    }

    internal sealed class PlainAction : HostAction
    {
        private readonly ActionStep start;
        private readonly ActionStep? wake;
        private readonly ActionCancel? cancel;

        public PlainAction(string name, ActionStep start, ActionStep? wake, ActionCancel? cancel) : base(name) =>
            (this.start, this.wake, this.cancel) = (start, wake, cancel);

        public override ActionResult Start(ActionCall call) => start(call);
        public override ActionResult Wake(ActionCall call) => wake?.Invoke(call) ?? ActionResult.Pass;
        public override void Cancel(ActionCall call) => cancel?.Invoke(call);
    }

    internal sealed unsafe class StatefulAction<TState> : HostAction where TState : unmanaged
    {
        private readonly ActionStep<TState> start;
        private readonly ActionStep<TState>? wake;
        private readonly ActionCancel<TState>? cancel;

        public StatefulAction(string name, ActionStep<TState> start, ActionStep<TState>? wake, ActionCancel<TState>? cancel)
            : base(name) => (this.start, this.wake, this.cancel) = (start, wake, cancel);

        public override ActionResult Start(ActionCall call) => start(call, ref *(TState*)call.State);
        public override ActionResult Wake(ActionCall call) => wake?.Invoke(call, ref *(TState*)call.State) ?? ActionResult.Pass;
        public override void Cancel(ActionCall call) => cancel?.Invoke(call, ref *(TState*)call.State);
    }
}

// What callbacks receive. These are ref structs, so that none can outlive its call.
#nullable enable
using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>How an action goes on.</summary>
    public readonly struct ActionResult
    {
        internal readonly int Reply;

        internal ActionResult(int reply) => Reply = reply;

        public static ActionResult Pass => new(THORP_ACTION_PASS);
        public static ActionResult Fail => new(THORP_ACTION_FAIL);

        /// <summary>Sleeps, and then wakes.</summary>
        public static ActionResult Wait(int ticks) =>
            ticks > 0 ? new(ticks) : throw new ArgumentOutOfRangeException(nameof(ticks), "A wait takes at least one tick.");

        public bool Failed => Reply == THORP_ACTION_FAIL;
    }

    public readonly unsafe ref struct ActionCall
    {
        private readonly thorp_action_call* raw;
        private readonly string name;
        private readonly int* draws;

        internal ActionCall(thorp_action_call* raw, World world, string name, int* draws)
        {
            this.raw = raw;
            this.name = name;
            this.draws = draws;
            World = world;
        }

        /// <summary>It may be read and given commands. Most of those run on the next tick.</summary>
        public World World { get; }
        public Id Creature => raw->creature;
        /// <summary>The job that the creature holds, or none.</summary>
        public Id Job => raw->job;
        /// <summary>What an order is on, or else what the job is at, or none.</summary>
        public Id Target => raw->target;
        /// <summary>The action as content wrote it.</summary>
        public JsonView Parameters => new(raw->parameters);

        internal void* State => raw->state;

        /// <summary>From 0 to <paramref name="bound"/> - 1, the same on every machine and after a load.</summary>
        public int Random(int bound) => World.Random(Creature, name, bound, (*draws)++);

        /// <summary>Fills a slot for later actions. False, with the slot left empty, if it cannot be promised.</summary>
        public bool TryClaim(string slot, Claim claim) => Fill(slot, &claim);

        public void Release(string slot) => Fill(slot, null);

        /// <summary>Sets off. Return the result, which has <see cref="ActionResult.Failed"/> if there is no way.</summary>
        public ActionResult WalkTo(Id target, int within = 0) => World.Exists(target) ? Walk(target, default, within) : ActionResult.Fail;

        /// <inheritdoc cref="WalkTo(Id, int)"/>
        public ActionResult WalkTo(Cell cell, int within = 0) => Walk(default, cell, within);

        private ActionResult Walk(Id target, Cell cell, int within)
        {
            if (within is < 0 or > THORP_ACTION_MAX_RANGE)
            {
                throw new ArgumentOutOfRangeException(nameof(within), $"It must be from 0 to {THORP_ACTION_MAX_RANGE} cells.");
            }
            using var access = World.Enter(Intent.Change);
            return new(thorp_action_walk(raw, target, cell, within));
        }

        private bool Fill(string slot, Claim* claim)
        {
            using var text = Utf8.Of(slot, nameof(slot));
            using var access = World.Enter(Intent.Change);
            thorp_error error;
            ResultCode result = thorp_action_claim(raw, text, claim, (nuint)sizeof(Claim), &error);
            ThorpException.Check(result == ResultCode.Refused ? ResultCode.Ok : result, &error);
            return result == ResultCode.Ok;
        }
    }

    public readonly unsafe ref struct ConditionCall
    {
        private readonly byte* reason;
        private readonly int capacity;

        internal ConditionCall(World world, Id subject, thorp_json* parameters, byte* reason, int capacity)
        {
            World = world;
            Subject = subject;
            Parameters = new(parameters);
            this.reason = reason;
            this.capacity = capacity;
        }

        public World World { get; }
        public Id Subject { get; }
        /// <summary>The condition as content wrote it.</summary>
        public JsonView Parameters { get; }
        /// <summary>Whether someone is asking why. Build a costly reason only then.</summary>
        public bool WantsReason => reason != null;

        /// <summary>Returns <paramref name="holds"/>, and gives the reason as a clause in lower case.</summary>
        public bool Answer(bool holds, string because)
        {
            if (WantsReason)
            {
                Utf8.Write(because, reason, capacity);
            }
            return holds;
        }
    }

    public readonly unsafe ref struct CommandCall
    {
        private readonly thorp_command_call* raw;

        internal CommandCall(thorp_command_call* raw, World world)
        {
            this.raw = raw;
            World = world;
        }

        public World World { get; }
        public int Player => raw->player;
        /// <summary>It is alive, or none.</summary>
        public Id Target => raw->target;
        public ReadOnlySpan<byte> Payload => new(raw->payload, (int)raw->payload_size);
        /// <summary>The whole command.</summary>
        public JsonView Parameters => new(raw->parameters);
    }
}

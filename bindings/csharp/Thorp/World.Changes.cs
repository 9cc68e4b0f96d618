// Stepping a world, commanding it, and hearing what happened.
#nullable enable
using System;
using System.Collections.Generic;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>Something that happened. It is a copy, which may be kept. Its code says what the members hold.</summary>
    public readonly struct WorldEvent
    {
        internal unsafe WorldEvent(in thorp_event raw, TextCache texts)
        {
            (Code, Tick, Subject, Other, At, Area) = (raw.code, raw.tick, raw.subject, raw.other, raw.at, raw.area);
            (Number, Amount, Player, Sequence) = (raw.number, raw.amount, raw.player, raw.sequence);
            (Type, Name, Action) = (texts.Read(raw.type)!, texts.Read(raw.name), texts.Read(raw.action));
            (Detail, Because) = (texts.Read(raw.detail), texts.Read(raw.because));
        }

        public EventCode Code { get; }
        public string Type { get; }
        public long Tick { get; }
        public Id Subject { get; }
        public Id Other { get; }
        public Cell At { get; }
        public Area Area { get; }
        public string? Name { get; }
        /// <summary>Of <see cref="Name"/> in its section, or 0.</summary>
        public int Number { get; }
        public int Amount { get; }
        public string? Action { get; }
        public string? Detail { get; }
        /// <summary>A refusal's reason, as JSON.</summary>
        public string? Because { get; }
        public int Player { get; }
        public int Sequence { get; }
    }

    public sealed unsafe partial class World
    {
        private readonly TextCache texts = new();
        // One for each command that is under way, since a command's callback may give another.
        private readonly List<Batch> scratch = new();
        private thorp_event[] rawEvents = Array.Empty<thorp_event>();
        private WorldEvent[] events = Array.Empty<WorldEvent>();
        private int eventCount;
        private bool eventsRead;

        public long Tick
        {
            get
            {
                using var access = Enter(Intent.Read);
                return thorp_world_tick(access);
            }
        }

        /// <summary>Whether the steward plays the town as it is stepped. It is saved.</summary>
        public bool HasSteward
        {
            get
            {
                using var access = Enter(Intent.Read);
                return thorp_steward_is_appointed(access) != 0;
            }
            set
            {
                using var access = Enter(Intent.Whole);
                thorp_error error;
                ThorpException.Check(thorp_steward_appoint(access, value ? (byte)1 : (byte)0, &error), &error);
            }
        }

        /// <summary>Sixty ticks are a second at normal speed.</summary>
        public void Step(long ticks = 1)
        {
            using var access = Enter(Intent.Whole);
            Revision++;
            eventCount = 0;
            thorp_error error;
            while (true)
            {
                long part = ticks;
                if (ticks > 0 && thorp_steward_is_appointed(access) != 0)
                {
                    ThorpException.Check(thorp_steward_play(access, Callbacks.Courier, raw, &error), &error);
                    part = Math.Min(ticks, thorp_steward_next_turn(access) - thorp_world_tick(access));
                }
                eventsRead = true;
                ThorpException.Check(thorp_world_step(access, part, &error), &error);
                eventsRead = false;
                if ((ticks -= part) == 0)
                {
                    return;
                }
                ReadEvents();
            }
        }

        /// <summary>The events of the last step and of the commands before it. The next step reuses the span.</summary>
        public ReadOnlySpan<WorldEvent> Events()
        {
            using var access = Enter(Intent.Whole);
            if (!eventsRead)
            {
                ReadEvents();
            }
            return events.AsSpan(0, eventCount);
        }

        /// <summary>Adds events for the goals, actions and steps of creatures that have a label.</summary>
        public void Trace(bool on)
        {
            using var access = Enter(Intent.Whole);
            thorp_world_trace(access, on ? (byte)1 : (byte)0);
        }

        /// <summary>Looks for follies, which become events and counts in the summary. It is slow, and changes no digest.</summary>
        public void Watch(bool on)
        {
            using var access = Enter(Intent.Whole);
            thorp_world_watch(access, on ? (byte)1 : (byte)0);
        }

        /// <summary>Runs a batch. A refusal throws nothing and stops nothing: the batch has each outcome.</summary>
        /// <returns>Whether every command ran.</returns>
        public bool Run(Batch batch)
        {
            using var access = Enter(Intent.Change);
            thorp_error error;
            ResultCode result = thorp_world_run_batch(access, (batch ?? throw new ArgumentNullException(nameof(batch))).Hold(), &error);
            batch.LetGo();
            ThorpException.Check(result == ResultCode.Refused ? ResultCode.Ok : result, &error);
            return result == ResultCode.Ok;
        }

        /// <summary>Why a command of a batch would be refused now, or null if it would run. It changes nothing.</summary>
        public string? Preview(Batch batch, int index)
        {
            using var access = Enter(Intent.Read);
            thorp_batch_entry entry;
            thorp_error error;
            bool found = thorp_batch_describe((batch ?? throw new ArgumentNullException(nameof(batch))).Hold(), index, &entry,
                (nuint)sizeof(thorp_batch_entry)) != 0;
            ResultCode result = found ? thorp_world_preview(access, entry.json, &error) : ResultCode.Ok;
            batch.LetGo();
            return !found ? throw new ArgumentOutOfRangeException(nameof(index))
                : result == ResultCode.Ok ? null : texts.Read(error.message);
        }

        /// <summary>Runs a command that is already JSON, as from a file or the network.</summary>
        public Id Command(string json)
        {
            using var text = Utf8.Of(json, nameof(json));
            using var access = Enter(Intent.Change);
            Id made;
            thorp_error error;
            ThorpException.Check(thorp_world_command(access, text, &made, &error), &error);
            return made;
        }

        /// <summary>Keeps named bytes in the save and the digest. No bytes remove the chunk.</summary>
        public void SetChunk(string name, ReadOnlySpan<byte> bytes)
        {
            using var text = Utf8.Of(name, nameof(name));
            using var access = Enter(Intent.Change);
            thorp_error error;
            fixed (byte* data = bytes)
            {
                ThorpException.Check(thorp_world_set_chunk(access, text, data, (nuint)bytes.Length, &error), &error);
            }
        }

        /// <summary>A copy of a chunk, which is empty if there is none. The next call reuses the span.</summary>
        public ReadOnlySpan<byte> Chunk(string name)
        {
            using var text = Utf8.Of(name, nameof(name));
            using var access = Enter(Intent.Read);
            nuint size = 0;
            var bytes = new ReadOnlySpan<byte>(thorp_world_chunk(access, text, &size), (int)size);
            Grow(ref chunk, bytes.Length);
            bytes.CopyTo(chunk);
            return chunk.AsSpan(0, bytes.Length);
        }

        private protected override CommandWriter Begin(string name)
        {
            using var access = Enter(Intent.Change);
            Batch? free = scratch.Find(batch => !batch.IsHeld);
            if (free == null)
            {
                scratch.Add(free = new Batch());
            }
            free.Reset();
            return new CommandWriter(free, name);
        }

        private protected override Id End(CommandWriter writer)
        {
            writer.Finish();
            using var access = Enter(Intent.Change);
            thorp_batch_entry entry;
            thorp_error error;
            ThorpException.Check(thorp_world_run_batch(access, writer, &error), &error);
            _ = thorp_batch_describe(writer, 0, &entry, (nuint)sizeof(thorp_batch_entry));
            return entry.made;
        }

        private void ReadEvents()
        {
            int count;
            thorp_error error;
            do
            {
                fixed (thorp_event* buffer = rawEvents)
                {
                    ThorpException.Check(
                        thorp_world_events(raw, buffer, rawEvents.Length, (nuint)sizeof(thorp_event), &count, null, &error), &error);
                }
            }
            while (Grow(ref rawEvents, count));
            Grow(ref events, eventCount + count);
            for (int i = 0; i < count; i++)
            {
                events[eventCount++] = new WorldEvent(rawEvents[i], texts);
            }
            eventsRead = true;
        }
    }
}

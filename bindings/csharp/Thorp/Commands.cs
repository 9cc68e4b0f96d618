// What a world and a batch share: a method for each command. The engine's are generated.
#nullable enable
using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>The commands. A world runs each at once, and a batch keeps them to run together.</summary>
    /// <typeparam name="TResult">What the command made, or its place in the batch.</typeparam>
    public abstract partial class Commands<TResult>
    {
        private protected Commands()
        {
        }

        /// <summary>A command that <see cref="Rules.AddCommand"/> added.</summary>
        public TResult Custom(string name, Target target = default, ReadOnlySpan<byte> payload = default)
        {
            using var writer = Begin(name);
            writer.Put("target", target);
            writer.Put("payload", payload);
            return End(writer);
        }

        private protected abstract CommandWriter Begin(string name);
        private protected abstract TResult End(CommandWriter writer);
    }

    /// <summary>Writes one command into a batch, which it holds meanwhile.</summary>
    internal readonly unsafe ref struct CommandWriter
    {
        private const double Million = 1e6;

        private readonly thorp_batch* raw;

        public CommandWriter(Batch batch, string name)
        {
            using var text = Utf8.Of(name, nameof(name));
            Batch = batch;
            raw = batch.Hold();
            thorp_batch_begin(raw, text);
        }

        public Batch Batch { get; }

        public static implicit operator thorp_batch*(CommandWriter writer) => writer.raw;

        public void Put(string? key, long value)
        {
            using var name = Utf8.OrNull(key, nameof(key));
            thorp_batch_integer(raw, name, value);
        }

        public void Put(string? key, double value)
        {
            if (!(Math.Abs(value) < long.MaxValue / Million))
            {
                throw new ArgumentOutOfRangeException(key, value, "It must be a number of ordinary size.");
            }
            using var name = Utf8.OrNull(key, nameof(key));
            thorp_batch_decimal(raw, name, (long)Math.Round(value * Million));
        }

        public void Put(string? key, bool value)
        {
            using var name = Utf8.OrNull(key, nameof(key));
            thorp_batch_bool(raw, name, value ? (byte)1 : (byte)0);
        }

        public void Put(string? key, string value)
        {
            using var name = Utf8.OrNull(key, nameof(key));
            using var text = Utf8.Of(value, key ?? nameof(value));
            thorp_batch_text(raw, name, text);
        }

        public void Put(string? key, Cell value)
        {
            using var name = Utf8.OrNull(key, nameof(key));
            thorp_batch_cell(raw, name, value);
        }

        public void Put(string? key, Area value)
        {
            using var name = Utf8.OrNull(key, nameof(key));
            thorp_batch_rect(raw, name, value.OnFloor(0));
            if (value.Floor != 0)
            {
                Put("floor", value.Floor);
            }
        }

        public void Put(string? key, Target value)
        {
            if (value.Id is Id id)
            {
                Put(key, unchecked((long)id.Value));
            }
            else if (value.Label != null)
            {
                Put(key, value.Label);
            }
        }

        public void Put(string key, ReadOnlySpan<byte> value)
        {
            using var name = Utf8.Of(key, nameof(key));
            fixed (byte* bytes = value)
            {
                thorp_batch_bytes(raw, name, bytes, (nuint)value.Length);
            }
        }

        public void OpenList(string key)
        {
            using var name = Utf8.Of(key, nameof(key));
            thorp_batch_open_list(raw, name);
        }

        public void OpenMap(string key)
        {
            using var name = Utf8.Of(key, nameof(key));
            thorp_batch_open_map(raw, name);
        }

        public void Close() => thorp_batch_close(raw);

        public void Finish()
        {
            thorp_error error;
            ThorpException.Check(thorp_batch_end(raw, &error), &error);
        }

        public void Dispose() => Batch.LetGo();
    }
}

// Many commands in one call.
#nullable enable
using System;
using System.Threading;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>Collects commands for <see cref="World.Run"/>. Each method returns its command's index.</summary>
    public sealed unsafe class Batch : Commands<int>, IDisposable
    {
        private thorp_batch* raw;
        private int held;

        public Batch()
        {
            thorp_batch* made;
            thorp_error error;
            ThorpException.Check(thorp_batch_create(null, &made, &error), &error);
            raw = made;
        }

        ~Batch() => thorp_batch_destroy(raw);

        public int Count { get; private set; }

        /// <summary>What the command created when the batch last ran, or none.</summary>
        public Id Made(int index) => Entry(index, out _, false).made;

        /// <summary>Why the command was refused when the batch last ran, or null.</summary>
        public string? Refusal(int index)
        {
            Entry(index, out string? refusal, true);
            return refusal;
        }

        /// <summary>Forgets the commands and their outcomes, so that it can be used again.</summary>
        public void Reset()
        {
            thorp_batch_clear(Hold());
            Count = 0;
            LetGo();
        }

        public void Dispose()
        {
            if (raw != null)
            {
                thorp_batch_destroy(Hold());
                raw = null;
                LetGo();
                GC.SuppressFinalize(this);
            }
        }

        internal bool IsHeld => held != 0;

        internal thorp_batch* Hold()
        {
            if (Interlocked.Exchange(ref held, 1) != 0)
            {
                throw new InvalidOperationException("The batch is running, or another thread is using it.");
            }
            if (raw == null)
            {
                LetGo();
                throw new ObjectDisposedException(nameof(Batch));
            }
            return raw;
        }

        internal void LetGo() => Volatile.Write(ref held, 0);

        private protected override CommandWriter Begin(string name) => new(this, name);

        private protected override int End(CommandWriter writer)
        {
            writer.Finish();
            return Count++;
        }

        private thorp_batch_entry Entry(int index, out string? refusal, bool readsRefusal)
        {
            thorp_batch_entry entry;
            bool found = thorp_batch_describe(Hold(), index, &entry, (nuint)sizeof(thorp_batch_entry)) != 0;
            refusal = found && readsRefusal ? Utf8.Read(entry.refusal) : null;
            LetGo();
            return found ? entry : throw new ArgumentOutOfRangeException(nameof(index));
        }
    }
}

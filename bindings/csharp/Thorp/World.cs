// A world's life: making it, guarding it, saving it and ending it.
#nullable enable
using System;
using System.IO;
using System.Text;
using System.Threading;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>
    /// A running simulation. One thread at a time may use it. If a callback throws, its action or condition fails, the
    /// engine finishes the call, and the call then throws that exception; the world can go on.
    /// </summary>
    public sealed unsafe partial class World : Commands<Id>, IDisposable
    {
        private readonly RulesUse? rulesUse; // absent in a loan
        private thorp_world* raw;
        private thorp_inspector* inspector;
        private bool disposed;
        private int thread; // that is inside, or 0
        private int depth;

        /// <summary>Founds a world.</summary>
        /// <param name="rules">They are finished, if they were not.</param>
        /// <param name="seed">Of all chance.</param>
        /// <param name="scenario">JSON that gives the map and what stands on it. Null gives the content's own start.</param>
        /// <param name="identity">Tells two towns of one seed apart when one would replace the other's save.</param>
        public World(Rules rules, ulong seed = 1, string? scenario = null, ulong identity = 0)
            : this(rules, Founding(seed, scenario, identity, null, 0, 0))
        {
        }

        /// <summary>Founds a world on your own map: numbers from <see cref="Rules.Terrain"/>, row by row.</summary>
        public World(Rules rules, int width, int height, ReadOnlySpan<byte> terrain, ulong seed = 1,
            string? scenario = null, ulong identity = 0)
            : this(rules, Founding(seed, scenario, identity, WholeMap(terrain, width, height), width, height))
        {
        }

        private delegate ResultCode Maker(thorp_world_def* def, thorp_world** made, thorp_error* error);

        private World(Rules rules, Maker make)
        {
            Rules = rules ?? throw new ArgumentNullException(nameof(rules));
            rulesUse = rules.Finish().Use();
            try
            {
                using var access = Enter(Intent.Whole);
                thorp_world_def def;
                thorp_world_def_init(&def, (nuint)sizeof(thorp_world_def));
                def.rules = rulesUse.Value;
                thorp_world* made = null;
                thorp_error error;
                ThorpException.Check(make(&def, &made, &error), &error);
                raw = made;
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        private World(Rules rules, thorp_world* lent)
        {
            Rules = rules;
            raw = lent;
            thread = Environment.CurrentManagedThreadId;
            depth = 1;
        }

        ~World() => Free();

        public Rules Rules { get; }

        /// <summary>The <c>thorp_world *</c>, for <see cref="Native"/> or your own C. Nothing guards its use.</summary>
        public IntPtr NativeHandle
        {
            get
            {
                using var access = Enter(Intent.Read);
                return (IntPtr)raw;
            }
        }

        internal Intent Allowed { get; set; } = Intent.Whole;
        /// <summary>Rises whenever the world may have changed.</summary>
        internal long Revision { get; private set; }

        /// <summary>Continues a save, compressed or not. <see cref="Rules.AddSave"/> gives its own rules.</summary>
        public static World Load(Rules rules, ReadOnlySpan<byte> save)
        {
            using var plain = OwnedBytes.Unpack(save);
            (IntPtr data, nuint size) = ((IntPtr)plain.Raw.data, plain.Raw.size);
            return new World(rules, (def, made, error) => thorp_world_load(def, (void*)data, size, made, error));
        }

        public static World Load(Rules rules, string path) => Load(rules, File.ReadAllBytes(path));

        /// <summary>A copy under other rules. This world stays as it is.</summary>
        public World Reload(Rules rules)
        {
            using var access = Enter(Intent.Whole);
            return new World(rules, (def, made, error) => thorp_world_reload(raw, def->rules, made, error));
        }

        public byte[] Save(bool compressed = true)
        {
            using var access = Enter(Intent.Whole);
            using OwnedBytes save = default;
            thorp_error error;
            ThorpException.Check(thorp_world_save(access, &save.Raw, &error), &error);
            ThorpException.Check(compressed ? thorp_save_compress(&save.Raw, &error) : ResultCode.Ok, &error);
            return save.Span.ToArray();
        }

        /// <summary>
        /// Writes a save whole or not at all. Unless told to <paramref name="replace"/> any save, it replaces only one of
        /// the same town that is no further on.
        /// </summary>
        public void Save(string path, bool replace = false)
        {
            using var text = Utf8.Of(path, nameof(path));
            using var access = Enter(Intent.Whole);
            thorp_error error;
            ThorpException.Check(thorp_save_write(text, access, replace ? THORP_SAVE_REPLACE : 0u, &error), &error);
        }

        /// <summary>Equal worlds have equal digests, in every language and on every machine.</summary>
        public ulong Digest()
        {
            using var access = Enter(Intent.Whole);
            return thorp_world_digest(access);
        }

        /// <summary>Checks the world's bookkeeping, and throws at the first fault.</summary>
        public void Audit()
        {
            using var access = Enter(Intent.Whole);
            thorp_error error;
            ThorpException.Check(thorp_world_audit(access, &error), &error);
        }

        /// <summary>
        /// Lets a browser on this machine look in, and answers its waiting requests. Call it every frame, paused or not.
        /// </summary>
        /// <param name="port">For the first call; 0 is any that is free.</param>
        /// <returns>The address to open.</returns>
        public string Inspect(int port = 0)
        {
            using var access = Enter(Intent.Whole);
            thorp_error error;
            fixed (thorp_inspector** own = &inspector)
            {
                ThorpException.Check(thorp_inspector_serve(own, access, port, &error), &error);
            }
            return texts.Read(thorp_inspector_address(inspector))!;
        }

        public void Dispose()
        {
            if (!disposed)
            {
                Admit(Intent.Whole);
                Free();
                Leave();
                GC.SuppressFinalize(this);
            }
        }

        internal Access Enter(Intent intent)
        {
            Admit(intent);
            Revision += intent == Intent.Change ? 1 : 0;
            return new Access(this, raw);
        }

        internal void Leave()
        {
            if (--depth == 0)
            {
                Volatile.Write(ref thread, 0);
            }
        }

        /// <summary>While it is founded, loaded or audited, the engine calls back with a world of its own.</summary>
        internal World ForCallback(thorp_world* called) => called == raw ? this : new World(Rules, called);

        internal void EndLoan()
        {
            if (rulesUse == null && depth == 1)
            {
                Free();
                Leave();
            }
        }

        private void Admit(Intent intent)
        {
            int me = Environment.CurrentManagedThreadId;
            if (thread != me && Interlocked.CompareExchange(ref thread, me, 0) != 0)
            {
                throw new InvalidOperationException("Another thread is using this world.");
            }
            depth++;
            if (disposed || intent > Allowed || (intent == Intent.Whole && depth > 1))
            {
                Leave();
                throw disposed ? new ObjectDisposedException(nameof(World)) : new InvalidOperationException(
                    intent == Intent.Change ? "A condition, score or check may only read its world."
                        : "A callback cannot step, save, explain or dispose of its own world.");
            }
        }

        private void Free()
        {
            if (!disposed && rulesUse != null)
            {
                thorp_inspector_destroy(inspector);
                thorp_world_destroy(raw);
                rulesUse.Value.Dispose();
            }
            disposed = true;
            raw = null;
        }

        private static byte[] WholeMap(ReadOnlySpan<byte> terrain, int width, int height) =>
            width > 0 && height > 0 && terrain.Length == (long)width * height ? terrain.ToArray()
                : throw new ArgumentException($"A map of {width} by {height} cannot have {terrain.Length} cells.", nameof(terrain));

        private static Maker Founding(ulong seed, string? scenario, ulong identity, byte[]? terrain, int width, int height) =>
            (def, made, error) =>
            {
                // The blank keeps an empty scenario from passing for none.
                byte[]? json = scenario == null ? null : Encoding.UTF8.GetBytes(scenario + " ");
                fixed (byte* text = json, cells = terrain)
                {
                    (def->seed, def->identity, def->width, def->height) = (seed, identity, width, height);
                    def->scenario = text;
                    def->scenario_size = (nuint)(json?.Length ?? 0);
                    def->terrain = cells;
                    return thorp_world_create(def, made, error);
                }
            };
    }
}

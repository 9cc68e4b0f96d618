// The content of a game, and its lifetime.
#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>A mistake in a mod's file, or a warning about one.</summary>
    public sealed class Diagnostic
    {
        internal unsafe Diagnostic(thorp_diagnostic raw) =>
            (File, Line, Column, Code, Message, IsError) =
            (Utf8.Read(raw.file) ?? "", raw.line, raw.column, Utf8.Read(raw.code)!, Utf8.Read(raw.message)!, raw.is_error != 0);

        public string File { get; }
        public int Line { get; }
        public int Column { get; }
        public string Code { get; }
        public string Message { get; }
        public bool IsError { get; }

        public override string ToString() => $"{File}:{Line}:{Column}: {(IsError ? "error" : "warning")}: {Message}";
    }

    /// <summary>
    /// The content of a game: add mods and callbacks, and then make worlds. Once finished, rules never change and
    /// threads may share them. Their worlds keep them alive, so the two may be disposed in any order.
    /// </summary>
    public sealed unsafe partial class Rules : IDisposable
    {
        private readonly RulesHandle handle = new();
        private readonly object building = new();
        private readonly ConcurrentDictionary<string, Section> sections = new();
        // The engine holds these weakly, so that a callback that captures its world does not keep it for ever.
        private readonly List<object> callbacks = new();
        private bool finished;
        private (ResultCode, string)? failure;

        /// <summary>New rules with the stock town's content, to which more can be added.</summary>
        public static Rules Stock() => new Rules().AddPacked("base", PackedContent.Base);

        /// <summary>The stock town with a fortress of several floors on top of it.</summary>
        public static Rules Delve() => Stock().AddPacked("delve", PackedContent.Delve);

        private Rules AddPacked(string name, (string Path, string Json)[] files)
        {
            BeginMod(name);
            foreach ((string path, string json) in files)
            {
                AddFile(path, json);
            }
            return this;
        }

        /// <summary>The files added from now on belong to a new mod.</summary>
        public Rules BeginMod(string name) => Add(name, default, (rules, text, _, _, error) =>
            thorp_rules_begin_mod(rules, text, error));

        /// <summary>Adds one JSON file. The path only names it in diagnostics.</summary>
        public Rules AddFile(string path, ReadOnlySpan<byte> bytes) => Add(path, bytes, (rules, text, data, size, error) =>
            thorp_rules_add_file(rules, text, data, size, error));

        /// <inheritdoc cref="AddFile(string, ReadOnlySpan{byte})"/>
        public Rules AddFile(string path, string json) => AddFile(path, Encoding.UTF8.GetBytes(json));

        /// <summary>Reads a JSON file, or a mod's folder, as a new mod.</summary>
        public Rules AddPath(string path) => Add(path, default, (rules, text, _, _, error) =>
            thorp_rules_add_path(rules, text, error));

        /// <summary>Adds the content that a save carries.</summary>
        public Rules AddSave(ReadOnlySpan<byte> save)
        {
            using var plain = OwnedBytes.Unpack(save);
            return Add("", plain.Span, (rules, _, data, size, error) => thorp_rules_add_save(rules, data, size, error));
        }

        /// <summary>Checks and merges the content. Making a world or reading a section does this too.</summary>
        /// <exception cref="ThorpException">With the first error; <see cref="Diagnostics"/> has them all.</exception>
        public Rules Finish()
        {
            lock (building)
            {
                if (!finished)
                {
                    using var use = Use();
                    thorp_error error;
                    ResultCode result = thorp_rules_finish(use, &error);
                    failure = result == ResultCode.Ok ? null : (result, Utf8.Read(error.message)!);
                    finished = true;
                }
            }
            return failure is var (code, message) ? throw new ThorpException(code, message) : this;
        }

        public IReadOnlyList<Diagnostic> Diagnostics()
        {
            lock (building)
            {
                using var use = Use();
                var all = new List<Diagnostic>();
                for (thorp_diagnostic raw; thorp_rules_diagnostic(use, all.Count, &raw, (nuint)sizeof(thorp_diagnostic)) != 0;)
                {
                    all.Add(new Diagnostic(raw));
                }
                return all;
            }
        }

        /// <summary>Machines can play together only if theirs are equal.</summary>
        public ulong Fingerprint
        {
            get
            {
                using var use = Finish().Use();
                return thorp_rules_fingerprint(use);
            }
        }

        /// <summary>A section by its name in the content, such as "accidents".</summary>
        public Section Section(string name) =>
            sections.TryGetValue(name, out Section? known) ? known
                : Array.IndexOf(SectionNames, name) >= 0 ? sections[name] = new Section(Finish(), name)
                : throw new ArgumentException($"Content has no section \"{name}\".", nameof(name));

        public void Dispose() => handle.Dispose();

        internal RulesUse Use() => new(handle);

        private delegate ResultCode Addition(thorp_rules* rules, byte* name, void* data, nuint size, thorp_error* error);

        private Rules Add(string name, ReadOnlySpan<byte> bytes, Addition addition)
        {
            using var text = Utf8.Of(name, nameof(name));
            lock (building)
            {
                using var use = Use();
                thorp_error error;
                fixed (byte* data = bytes)
                {
                    ThorpException.Check(addition(use, text, data, (nuint)bytes.Length, &error), &error);
                }
            }
            return this;
        }

        // Only within Add.
        private void* ContextFor(object callback)
        {
            GCHandle context = GCHandle.Alloc(callback, GCHandleType.Weak);
            callbacks.Add(callback);
            handle.Contexts.Add(context);
            return (void*)GCHandle.ToIntPtr(context);
        }
    }

    internal sealed unsafe class RulesHandle : SafeHandle
    {
        public RulesHandle() : base(IntPtr.Zero, true)
        {
            thorp_rules* made;
            thorp_error error;
            ThorpException.Check(thorp_rules_create(null, &made, &error), &error);
            SetHandle((IntPtr)made);
        }

        public List<GCHandle> Contexts { get; } = new();
        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            thorp_rules_destroy((thorp_rules*)handle);
            Contexts.ForEach(context => context.Free());
            return true;
        }
    }

    /// <summary>Keeps rules from being freed until it is disposed.</summary>
    internal readonly unsafe struct RulesUse : IDisposable
    {
        private readonly RulesHandle handle;

        public RulesUse(RulesHandle handle)
        {
            if (handle.IsClosed)
            {
                throw new ObjectDisposedException(nameof(Rules));
            }
            bool added = false;
            handle.DangerousAddRef(ref added);
            this.handle = handle;
        }

        public static implicit operator thorp_rules*(RulesUse use) => (thorp_rules*)use.handle.DangerousGetHandle();

        public void Dispose() => handle.DangerousRelease();
    }
}

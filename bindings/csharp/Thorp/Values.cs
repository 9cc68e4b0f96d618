// Ids, targets, and what the generated records can do.
#nullable enable
using System;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>Names an entity, and is not reused when it is gone. The default is none.</summary>
    public readonly struct Id : IEquatable<Id>
    {
        public readonly ulong Value;

        public Id(ulong value) => Value = value;

        public bool IsNone => Value == 0;
        public EntityKind Kind => (EntityKind)thorp_id_kind(this);

        public static bool operator ==(Id left, Id right) => left.Value == right.Value;
        public static bool operator !=(Id left, Id right) => left.Value != right.Value;
        public bool Equals(Id other) => this == other;
        public override bool Equals(object? obj) => obj is Id other && this == other;
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => FormattableString.Invariant($"{Value}");
    }

    /// <summary>An entity in a command: pass its <see cref="Thorp.Id"/> or its label.</summary>
    public readonly struct Target
    {
        internal readonly Id? Id;
        internal readonly string? Label;

        private Target(Id? id, string? label) => (Id, Label) = (id, label);

        public static implicit operator Target(Id id) => new(id, null);

        // An absent target can mean the whole town, which a forgotten label must not.
        public static implicit operator Target(string label) =>
            new(null, label ?? throw new ArgumentNullException(nameof(label)));
    }

    public readonly partial struct Cell : IEquatable<Cell>
    {
        public static implicit operator Cell((int X, int Y) pair) => new(pair.X, pair.Y);
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        public static bool operator ==(Cell left, Cell right) => left.X == right.X && left.Y == right.Y;
        public static bool operator !=(Cell left, Cell right) => !(left == right);
        public bool Equals(Cell other) => this == other;
        public override bool Equals(object? obj) => obj is Cell other && this == other;
        public override int GetHashCode() => HashCode.Combine(X, Y);
        public override string ToString() => FormattableString.Invariant($"{X},{Y}");
    }

    public readonly partial struct Area : IEquatable<Area>
    {
        /// <summary>Its north-west cell.</summary>
        public Cell Corner => new(X, Y);

        public static implicit operator Area((int X, int Y, int Width, int Height) sides) =>
            new(sides.X, sides.Y, sides.Width, sides.Height);
        public static implicit operator Area(Cell cell) => new(cell.X, cell.Y, 1, 1);

        public static bool operator ==(Area left, Area right) =>
            left.Corner == right.Corner && left.Width == right.Width && left.Height == right.Height;
        public static bool operator !=(Area left, Area right) => !(left == right);
        public bool Equals(Area other) => this == other;
        public override bool Equals(object? obj) => obj is Area other && this == other;
        public override int GetHashCode() => HashCode.Combine(X, Y, Width, Height);
        public override string ToString() => FormattableString.Invariant($"{X},{Y} {Width}x{Height}");
    }

    public readonly partial struct CreaturePose
    {
        /// <summary>Its middle, in cells, with the step in hand. That of cell 0 is 0.5.</summary>
        public float X => At.X + 0.5f + (Next.X - At.X) * Stride / 256f;
        /// <inheritdoc cref="X"/>
        public float Y => At.Y + 0.5f + (Next.Y - At.Y) * Stride / 256f;
    }

    public readonly partial struct Entity
    {
        public EntityKind Kind => Id.Kind;
        /// <summary>A creature's cell, or a building's north-west one.</summary>
        public Cell At => Area.Corner;
        /// <inheritdoc cref="CreaturePose.X"/>
        public float X => Area.X + Area.Width / 2f + (Next.X - Area.X) * Stride / 256f;
        /// <inheritdoc cref="CreaturePose.X"/>
        public float Y => Area.Y + Area.Height / 2f + (Next.Y - Area.Y) * Stride / 256f;
    }

    public readonly partial struct Claim
    {
        public static Claim Point(Cell at) => new(default, ClaimType.Point, 0, 0, 0, at);
        /// <summary>An entity that others may claim too.</summary>
        public static Claim Shared(Id target) => new(target, ClaimType.Target, 0, 0, 0, default);
        /// <summary>An entity that nobody else may claim so.</summary>
        public static Claim Sole(Id target) => new(target, ClaimType.Sole, 0, 0, 0, default);
        public static Claim Goods(Id holder, int item, int amount) =>
            new(holder, ClaimType.Goods, item, 0, amount, default);
        public static Claim Room(Id holder, int item, int amount) =>
            new(holder, ClaimType.Room, item, 0, amount, default);
        public static Claim Place(Id building, int facility) =>
            new(building, ClaimType.Place, 0, facility, 0, default);
    }
}

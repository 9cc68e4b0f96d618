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

    /// <summary>C folds a cell's floor into its y.</summary>
    internal static class Floors
    {
        public static int Row(int folded) => unchecked((short)folded);
        public static int Floor(int folded) => (folded - Row(folded)) / THORP_FLOOR_ROWS;

        public static int Fold(int y, int floor) =>
            y != Row(y) ? throw new ArgumentOutOfRangeException(nameof(y), y, "It is far beyond any map.")
            : floor is < 0 or >= THORP_MAX_FLOORS ? throw new ArgumentOutOfRangeException(nameof(floor), floor, "No map has that floor.")
            : y + floor * THORP_FLOOR_ROWS;

        public static string Suffix(int floor) => floor == 0 ? "" : FormattableString.Invariant($" on floor {floor}");
    }

    public readonly partial struct Cell : IEquatable<Cell>
    {
        public Cell(int x, int y, int floor = 0) => (X, folded) = (x, Floors.Fold(y, floor));

        public static implicit operator Cell((int X, int Y, int Floor) place) => new(place.X, place.Y, place.Floor);
        public static implicit operator Cell((int X, int Y) pair) => new(pair.X, pair.Y);
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);
        public void Deconstruct(out int x, out int y, out int floor) => (x, y, floor) = (X, Y, Floor);

        public static bool operator ==(Cell left, Cell right) => left.X == right.X && left.folded == right.folded;
        public static bool operator !=(Cell left, Cell right) => !(left == right);
        public bool Equals(Cell other) => this == other;
        public override bool Equals(object? obj) => obj is Cell other && this == other;
        public override int GetHashCode() => HashCode.Combine(X, folded);
        public override string ToString() => FormattableString.Invariant($"{X},{Y}{Floors.Suffix(Floor)}");
    }

    public readonly partial struct Area : IEquatable<Area>
    {
        public Area(int x, int y, int width, int height, int floor = 0) =>
            (X, folded, Width, Height) = (x, Floors.Fold(y, floor), width, height);

        /// <summary>Its north-west cell.</summary>
        public Cell Corner => new(X, Y, Floor);

        public Area OnFloor(int floor) => new(X, Y, Width, Height, floor);

        public static implicit operator Area((int X, int Y, int Width, int Height) sides) =>
            new(sides.X, sides.Y, sides.Width, sides.Height);
        public static implicit operator Area((int X, int Y, int Width, int Height, int Floor) sides) =>
            new(sides.X, sides.Y, sides.Width, sides.Height, sides.Floor);
        public static implicit operator Area(Cell cell) => new(cell.X, cell.Y, 1, 1, cell.Floor);

        public static bool operator ==(Area left, Area right) =>
            left.Corner == right.Corner && left.Width == right.Width && left.Height == right.Height;
        public static bool operator !=(Area left, Area right) => !(left == right);
        public bool Equals(Area other) => this == other;
        public override bool Equals(object? obj) => obj is Area other && this == other;
        public override int GetHashCode() => HashCode.Combine(X, folded, Width, Height);
        public override string ToString() => FormattableString.Invariant($"{X},{Y} {Width}x{Height}{Floors.Suffix(Floor)}");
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

// Reading a world. Nothing here allocates once its buffer has grown.
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    public sealed unsafe partial class World
    {
        private byte[] chunk = Array.Empty<byte>();
        private CreaturePose[] poses = Array.Empty<CreaturePose>();
        private Entity[] seen = Array.Empty<Entity>();
        private Entity[] orders = Array.Empty<Entity>();
        private Holding[] holdings = Array.Empty<Holding>();
        private Id[] workers = Array.Empty<Id>();
        private Cell[] route = Array.Empty<Cell>();
        private Cell[] changed = Array.Empty<Cell>();

        public Town Town
        {
            get
            {
                using var access = Enter(Intent.Read);
                Town town;
                thorp_world_town(access, &town, (nuint)sizeof(Town));
                return town;
            }
        }

        /// <summary>All of the surface. <see cref="Area.OnFloor"/> gives the others.</summary>
        public Area Bounds => new(0, 0, Town.Width, Town.Height);

        /// <exception cref="ThorpException">It is gone.</exception>
        public Entity this[Id id] => TryGet(id, out Entity entity) ? entity : throw Gone(id);

        public bool TryGet(Id id, out Entity entity)
        {
            using var access = Enter(Intent.Read);
            fixed (Entity* found = &entity)
            {
                return thorp_world_entity(access, id, found, (nuint)sizeof(Entity)) != 0;
            }
        }

        public bool Exists(Id id) => TryGet(id, out _);

        /// <summary>The entity that a command or scenario gave this <c>id</c>, alive or not; or none.</summary>
        public Id Find(string label)
        {
            using var text = Utf8.Of(label, nameof(label));
            using var access = Enter(Intent.Read);
            return thorp_world_find(access, text);
        }

        public string? Label(Id id)
        {
            using var access = Enter(Intent.Read);
            return texts.Read(thorp_world_label(access, id));
        }

        /// <summary>A citizen's name, or null for what has none.</summary>
        public string? Name(Id id)
        {
            using var access = Enter(Intent.Read);
            return texts.Read((byte*)this[id].NameText);
        }

        public string? Animation(Id id)
        {
            using var access = Enter(Intent.Read);
            return texts.Read((byte*)this[id].AnimationText);
        }

        /// <summary>Its type's name, from the section that suits its kind. A pile has none.</summary>
        public string? TypeName(in Entity entity) => entity.Kind switch
        {
            EntityKind.Creature => Rules.Kinds[entity.Type],
            EntityKind.Building => Rules.Buildings[entity.Type],
            EntityKind.Job => Rules.Jobs[entity.Type],
            EntityKind.Plant => Rules.Plants[entity.Type],
            _ => null,
        };

        /// <summary>Every entity of a kind. Commands may be given meanwhile.</summary>
        public Entities All(EntityKind kind) => new(this, kind);

        /// <summary>Where every creature is. The next call reuses the span.</summary>
        public ReadOnlySpan<CreaturePose> Poses()
        {
            using var access = Enter(Intent.Read);
            return Listed(access, 0, ref poses, static (world, _, buffer, capacity) =>
                thorp_world_poses(world, buffer, capacity, (nuint)sizeof(CreaturePose)));
        }

        /// <summary>The creatures, buildings, piles and plants in an area. The next call reuses the span.</summary>
        public ReadOnlySpan<Entity> View(Area area) => View(area, ref seen);

        internal ReadOnlySpan<Entity> View(Area area, ref Entity[] room)
        {
            using var access = Enter(Intent.Read);
            return Listed(access, area, ref room, static (world, of, buffer, capacity) =>
                thorp_world_view(world, of, buffer, capacity, (nuint)sizeof(Entity)));
        }

        /// <summary>The jobs in an area that commands gave. The next call reuses the span.</summary>
        public ReadOnlySpan<Entity> Orders(Area area)
        {
            using var access = Enter(Intent.Read);
            return Listed(access, area, ref orders, static (world, of, buffer, capacity) =>
                thorp_world_orders(world, of, buffer, capacity, (nuint)sizeof(Entity)));
        }

        /// <summary>The cells that a walker has yet to enter. The next call reuses the span.</summary>
        public ReadOnlySpan<Cell> Route(Id creature)
        {
            using var access = EnterFor(creature, EntityKind.Creature);
            return Listed(access, creature, ref route, static (world, of, buffer, capacity) =>
                thorp_world_route(world, of, buffer, capacity));
        }

        /// <summary>What an entity holds, or without one the town. The next call reuses the span.</summary>
        public ReadOnlySpan<Holding> Inventory(Id? holder = null)
        {
            using var access = EnterFor(holder);
            return Listed(access, holder ?? default, ref holdings, static (world, of, buffer, capacity) =>
                thorp_world_inventory(world, of, buffer, capacity, (nuint)sizeof(Holding)));
        }

        /// <summary>Those who have taken a job on. The next call reuses the span.</summary>
        public ReadOnlySpan<Id> Workers(Id job)
        {
            using var access = EnterFor(job, EntityKind.Job);
            return Listed(access, job, ref workers, static (world, of, buffer, capacity) =>
                thorp_world_workers(world, of, buffer, capacity));
        }

        public Job Job(Id job)
        {
            using var access = EnterFor(job, EntityKind.Job);
            Job found;
            _ = thorp_world_job(access, job, &found, (nuint)sizeof(Job));
            return found;
        }

        /// <summary>The job that a creature has taken on, or none.</summary>
        public Id JobOf(Id creature)
        {
            using var access = EnterFor(creature, EntityKind.Creature);
            return thorp_world_job_of(access, creature);
        }

        /// <summary>What a creature holds in a slot, such as "source" or "target".</summary>
        public Claim? Slot(Id creature, string slot)
        {
            using var text = Utf8.Of(slot, nameof(slot));
            using var access = EnterFor(creature, EntityKind.Creature);
            Claim claim;
            return thorp_world_slot(access, creature, text, &claim, (nuint)sizeof(Claim)) != 0 ? claim : null;
        }

        /// <summary>How many of an item or a tag an entity holds, or without one the town.</summary>
        public long Stock(string item, Id? holder = null)
        {
            using var access = EnterFor(holder);
            return thorp_world_stock(access, holder ?? default, Rules.Items[item]);
        }

        /// <summary>Of an entity, or without one of the town.</summary>
        public int Attribute(string attribute, Id? id = null)
        {
            using var access = EnterFor(id);
            return thorp_world_attribute(access, id ?? default, Rules.Attributes[attribute]);
        }

        /// <summary>The ticks until a status runs out: 0 if it does not hold, and int.MaxValue if it never will.</summary>
        public int StatusLeft(string status, Id? id = null)
        {
            using var access = EnterFor(id);
            return thorp_world_status_left(access, id ?? default, Rules.Statuses[status]);
        }

        public bool HasStatus(string status, Id? id = null) => StatusLeft(status, id) > 0;

        /// <summary>From 0 to 100, or null if its kind lacks the need.</summary>
        public double? Need(string need, Id creature)
        {
            using var access = EnterFor(creature, EntityKind.Creature);
            return thorp_world_need(access, creature, Rules.Needs[need]) is var value and >= 0 ? value / 1000.0 : null;
        }

        /// <summary>A number in <see cref="Rules.Terrain"/>; 0 off the map.</summary>
        public int Terrain(Cell at)
        {
            using var access = Enter(Intent.Read);
            return thorp_world_terrain(access, at);
        }

        /// <summary>The same for all of an area, row by row.</summary>
        public void CopyTerrain(Area area, Span<byte> cells)
        {
            using var access = Enter(Intent.Read);
            fixed (byte* buffer = cells)
            {
                if (thorp_world_copy_terrain(access, area, buffer, (nuint)cells.Length) > (nuint)cells.Length)
                {
                    throw new ArgumentException($"The area {area} has more than {cells.Length} cells.", nameof(cells));
                }
            }
        }

        /// <summary>
        /// Brings your copy of one floor's terrain up to date, and gives the cells that differed. The next call reuses the span.
        /// </summary>
        public ReadOnlySpan<Cell> TerrainChanges(Span<byte> known, int floor = 0) => TerrainChanges(known, floor, ref changed);

        internal ReadOnlySpan<Cell> TerrainChanges(Span<byte> known, int floor, ref Cell[] room)
        {
            using var access = Enter(Intent.Read);
            Area map = floor < Town.Floors ? Bounds.OnFloor(floor)
                : throw new ArgumentOutOfRangeException(nameof(floor), floor, "The map has no such floor.");
            if (known.Length != map.Width * map.Height)
            {
                throw new ArgumentException("It must have a byte for each cell.", nameof(known));
            }
            Span<byte> fresh = stackalloc byte[map.Width];
            int count = 0;
            for (int y = 0; y < map.Height; y++)
            {
                Span<byte> row = known.Slice(y * map.Width, map.Width);
                CopyTerrain(new Area(0, y, map.Width, 1, floor), fresh);
                for (int x = row.SequenceEqual(fresh) ? map.Width : 0; x < map.Width; x++)
                {
                    if (row[x] != fresh[x])
                    {
                        Grow(ref room, count + 1);
                        (room[count++], row[x]) = (new Cell(x, y, floor), fresh[x]);
                    }
                }
            }
            return room.AsSpan(0, count);
        }

        public Id BuildingAt(Cell at)
        {
            using var access = Enter(Intent.Read);
            return thorp_world_building_at(access, at);
        }

        /// <summary>Whether someone could walk from one cell to the other.</summary>
        public bool Connected(Cell from, Cell to)
        {
            using var access = Enter(Intent.Read);
            return thorp_world_connected(access, from, to) != 0;
        }

        /// <summary>A line of sight: whether one could walk straight there, past nothing that blocks.</summary>
        public bool LineIsOpen(Cell from, Cell to)
        {
            using var access = Enter(Intent.Read);
            return thorp_world_line_is_open(access, from, to) != 0;
        }

        /// <summary>From 0 to <paramref name="bound"/> - 1. It depends only on the seed, the tick and the arguments.</summary>
        public int Random(Id id, string purpose, int bound, int draw = 0)
        {
            using var text = Utf8.Of(purpose, nameof(purpose));
            using var access = Enter(Intent.Read);
            return bound > 0 ? thorp_world_random(access, id, text, draw, bound) : throw new ArgumentOutOfRangeException(nameof(bound));
        }

        internal Id Next(EntityKind kind, Id after)
        {
            using var access = Enter(Intent.Read);
            return thorp_world_next(access, (int)kind, after);
        }

        private static ThorpException Gone(Id id) =>
            new(ResultCode.NotFound, id.IsNone ? "The id is none." : $"The entity {id} is gone, or is of another world.");

        private Access EnterFor(Id? id, EntityKind? kind = null)
        {
            if (id is Id given && !Exists(given))
            {
                throw Gone(given);
            }
            return kind == null || id?.Kind == kind ? Enter(Intent.Read)
                : throw new ArgumentException($"The entity {id} is a {id?.Kind}, not a {kind}.");
        }

        private delegate int Lister<in TKey, T>(thorp_world* world, TKey of, T* buffer, int capacity) where T : unmanaged;

        /// <summary>Asks again with more room if the list did not fit.</summary>
        private static ReadOnlySpan<T> Listed<TKey, T>(thorp_world* world, TKey of, ref T[] room, Lister<TKey, T> list)
            where T : unmanaged
        {
            int count;
            do
            {
                fixed (T* buffer = room)
                {
                    count = list(world, of, buffer, room.Length);
                }
            }
            while (Grow(ref room, count));
            return room.AsSpan(0, count);
        }

        /// <summary>Whether it had to. It leaves room to spare, so that a growing town seldom allocates.</summary>
        private static bool Grow<T>(ref T[] buffer, int wanted)
        {
            if (wanted <= buffer.Length)
            {
                return false;
            }
            Array.Resize(ref buffer, wanted + wanted / 2 + 32);
            return true;
        }
    }

    /// <summary>The entities of one kind. A <c>foreach</c> over it allocates nothing.</summary>
    public readonly struct Entities : IEnumerable<Id>
    {
        private readonly World world;
        private readonly EntityKind kind;

        internal Entities(World world, EntityKind kind) => (this.world, this.kind) = (world, kind);

        public Enumerator GetEnumerator() => new(this);
        IEnumerator<Id> IEnumerable<Id>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<Id>
        {
            private readonly Entities all;

            internal Enumerator(Entities all) => (this.all, Current) = (all, default);

            public Id Current { get; private set; }
            readonly object IEnumerator.Current => Current;

            public bool MoveNext() => !(Current = all.world.Next(all.kind, Current)).IsNone;
            public void Reset() => Current = default;

            public readonly void Dispose()
            {
            }
        }
    }
}

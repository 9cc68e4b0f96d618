// Keeps a game engine's objects in step with a world. It knows no engine.
#nullable enable
using System;
using System.Collections.Generic;

namespace Thorp
{
    /// <summary>Puts a view at <paramref name="x"/> and <paramref name="y"/>: the entity's middle, in cells.</summary>
    public delegate void ViewUpdate<in TView>(TView view, float x, float y, Entity entity);

    /// <summary>
    /// Turns frames of any length into fixed ticks, and gives each entity in sight a view that moves smoothly. Call
    /// <see cref="Update"/> once a frame, and let nothing else step the world.
    /// </summary>
    /// <typeparam name="TView">Your engine's object, such as a GameObject or a Node2D.</typeparam>
    public sealed class Runner<TView> : IDisposable
    {
        private const double TicksPerSecond = 60;
        // After a stall the town loses time, so that catching up does not cause the next stall.
        private const double LongestFrame = 0.25;

        private readonly Func<Entity, TView> show;
        private readonly ViewUpdate<TView> update;
        private readonly Action<TView> hide;
        private readonly Dictionary<Id, Tracked> tracked = new();
        private readonly List<Tracked> moving = new();
        private readonly List<Tracked> vanished = new();
        private Entity[] seen = Array.Empty<Entity>();
        private Cell[] changedCells = Array.Empty<Cell>();
        private byte[]? terrain;
        private double speed = 1;
        private double owed; // the part of a tick that has passed
        private int lastTicks = 1;
        private long revision = -1;
        private long looks;
        private Area lookedAt;
        private bool updating;
        private bool disposed;

        /// <param name="world">It stays yours to dispose.</param>
        /// <param name="show">Makes the view of an entity that has appeared or come into sight.</param>
        /// <param name="update">Called after that, and whenever the entity has moved or changed.</param>
        /// <param name="hide">Ends the view of one that is gone or out of sight.</param>
        public Runner(World world, Func<Entity, TView> show, ViewUpdate<TView> update, Action<TView> hide)
        {
            World = world ?? throw new ArgumentNullException(nameof(world));
            this.show = show ?? throw new ArgumentNullException(nameof(show));
            this.update = update ?? throw new ArgumentNullException(nameof(update));
            this.hide = hide ?? throw new ArgumentNullException(nameof(hide));
            Sight = world.Bounds;
        }

        /// <summary>Each event, once, while its entities still have their views.</summary>
        public event Action<WorldEvent>? Happened;
        /// <summary>A cell and its terrain: all of the floor in <see cref="Sight"/> at first, and then those that change.</summary>
        public event Action<Cell, int>? TerrainChanged;

        public World World { get; }
        /// <summary>Where entities have views: at first the surface. A frame costs in proportion to what is there.</summary>
        public Area Sight { get; set; }

        /// <summary>1 is sixty ticks a second, and 0 pauses. At most 1,000.</summary>
        public double Speed
        {
            get => speed;
            set => speed = value is >= 0 and <= 1000 ? value : throw new ArgumentOutOfRangeException(nameof(value));
        }

        public bool TryGetView(Id id, out TView view)
        {
            bool found = tracked.TryGetValue(id, out Tracked? known);
            view = found ? known!.View : default!;
            return found;
        }

        /// <summary>The creature nearest to a point, within a cell of it, or else the building there, or none.</summary>
        public Id Pick(float x, float y)
        {
            Id nearest = World.BuildingAt(((int)Math.Floor(x), (int)Math.Clamp(Math.Floor(y), -1, short.MaxValue), Sight.Floor));
            float least = 1;
            foreach (Tracked each in tracked.Values)
            {
                float distance = (each.Entity.X - x) * (each.Entity.X - x) + (each.Entity.Y - y) * (each.Entity.Y - y);
                if (distance < least && each.Entity.Kind == EntityKind.Creature && each.Entity.Inside.IsNone)
                {
                    (nearest, least) = (each.Entity.Id, distance);
                }
            }
            return nearest;
        }

        /// <summary>The name and the why of what <see cref="Pick"/> finds there, or "".</summary>
        public string Why(float x, float y, string language = "en") =>
            World.TryGet(Pick(x, y), out Entity entity)
                ? $"{World.Name(entity.Id) ?? World.TypeName(entity)}\n{World.Why(entity.Id, language)}".TrimEnd()
                : "";

        /// <summary>Runs the ticks that are due after so many seconds, and brings the views up to date.</summary>
        public void Update(double seconds)
        {
            if (disposed || updating)
            {
                throw disposed ? new ObjectDisposedException("Runner") : new InvalidOperationException("The runner is updating.");
            }
            owed += seconds >= 0 ? Math.Min(seconds, LongestFrame) * TicksPerSecond * speed
                : throw new ArgumentOutOfRangeException(nameof(seconds));
            int ticks = (int)owed;
            owed -= ticks;
            updating = true;
            try
            {
                Advance(ticks);
            }
            finally
            {
                updating = false;
            }
        }

        /// <summary>Hides every view.</summary>
        public void Dispose()
        {
            disposed = true;
            looks++;
            HideUnseen();
        }

        private void Advance(int ticks)
        {
            bool mapMayDiffer = World.Revision != revision;
            if (ticks > 0)
            {
                lastTicks = ticks;
                World.Step(ticks);
                foreach (WorldEvent happened in World.Events())
                {
                    mapMayDiffer |= happened.Code == EventCode.TerrainChanged;
                    Happened?.Invoke(happened);
                }
            }
            if (!disposed && (World.Revision != revision || Sight != lookedAt))
            {
                terrain = Sight.Floor == lookedAt.Floor ? terrain : null;
                (revision, lookedAt) = (World.Revision, Sight);
                PaintTerrain(mapMayDiffer);
                Look(ticks > 0);
            }
            // The picture is a tick behind, so that there is always a later place to move towards.
            float share = (float)((lastTicks - 1 + owed) / lastTicks);
            for (int i = 0; i < moving.Count && !disposed; i++)
            {
                Tracked each = moving[i];
                update(each.View, each.FromX + (each.Entity.X - each.FromX) * share,
                    each.FromY + (each.Entity.Y - each.FromY) * share, each.Entity);
            }
        }

        private void PaintTerrain(bool mapMayDiffer)
        {
            if (TerrainChanged != null && (mapMayDiffer || terrain == null))
            {
                Area map = World.Bounds;
                terrain ??= new byte[map.Width * map.Height];
                foreach (Cell cell in World.TerrainChanges(terrain, lookedAt.Floor, ref changedCells))
                {
                    TerrainChanged?.Invoke(cell, terrain[cell.Y * map.Width + cell.X]);
                }
            }
        }

        private void Look(bool stepped)
        {
            looks++;
            moving.Clear();
            foreach (ref readonly Entity entity in World.View(Sight, ref seen))
            {
                if (disposed)
                {
                    return;
                }
                if (tracked.TryGetValue(entity.Id, out Tracked? known))
                {
                    Follow(known, entity, stepped);
                }
                else
                {
                    tracked[entity.Id] = known = new Tracked(show(entity), entity);
                    if (moving.Capacity < tracked.Count)
                    {
                        moving.Capacity = vanished.Capacity = 2 * tracked.Count; // now, and not in a later frame
                    }
                    update(known.View, entity.X, entity.Y, entity);
                }
                known.Look = looks;
            }
            HideUnseen();
        }

        private void Follow(Tracked known, in Entity entity, bool stepped)
        {
            bool wasMoving = known.IsMoving;
            if (!wasMoving && known.Matches(entity))
            {
                return;
            }
            float leap = Math.Max(Math.Abs(entity.X - known.Entity.X), Math.Abs(entity.Y - known.Entity.Y));
            // A step takes at least a tick, so anything faster was put there, and does not glide.
            if (leap > (stepped ? lastTicks : 0))
            {
                (known.FromX, known.FromY) = (entity.X, entity.Y);
            }
            else if (stepped)
            {
                (known.FromX, known.FromY) = (known.Entity.X, known.Entity.Y);
            }
            known.Entity = entity;
            if (known.IsMoving)
            {
                moving.Add(known);
            }
            else
            {
                update(known.View, entity.X, entity.Y, entity);
            }
        }

        private void HideUnseen()
        {
            vanished.Clear();
            foreach (Tracked each in tracked.Values)
            {
                if (each.Look != looks)
                {
                    vanished.Add(each);
                }
            }
            for (int i = 0; i < vanished.Count; i++)
            {
                if (tracked.Remove(vanished[i].Entity.Id))
                {
                    hide(vanished[i].View);
                }
            }
        }

        private sealed class Tracked
        {
            public readonly TView View;
            public Entity Entity;
            public float FromX;
            public float FromY;
            public long Look;

            public Tracked(TView view, Entity entity) => (View, Entity, FromX, FromY) = (view, entity, entity.X, entity.Y);

            public bool IsMoving => FromX != Entity.X || FromY != Entity.Y;

            public unsafe bool Matches(Entity other)
            {
                fixed (Entity* own = &Entity)
                {
                    return new ReadOnlySpan<byte>(own, sizeof(Entity)).SequenceEqual(new ReadOnlySpan<byte>(&other, sizeof(Entity)));
                }
            }
        }
    }
}

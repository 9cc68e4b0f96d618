// Reading what is built cell by cell, rooms, zones and lots.
#nullable enable
using System;
using static Thorp.Raw.Native;

namespace Thorp
{
    public sealed unsafe partial class World
    {
        private Structure[] structures = Array.Empty<Structure>();
        private Room[] rooms = Array.Empty<Room>();
        private ZoneCell[] zoneCells = Array.Empty<ZoneCell>();
        private Lot[] lots = Array.Empty<Lot>();

        /// <summary>What is built or ordered, row by row, with a cell's floor first. The next call reuses the span.</summary>
        public ReadOnlySpan<Structure> Structures(Area area)
        {
            using var access = Enter(Intent.Read);
            return Listed(access, area, ref structures, static (world, of, buffer, capacity) =>
                thorp_world_structures(world, of, buffer, capacity, (nuint)sizeof(Structure)));
        }

        /// <summary>The rooms that have a cell in an area. The next call reuses the span.</summary>
        public ReadOnlySpan<Room> Rooms(Area area)
        {
            using var access = Enter(Intent.Read);
            return Listed(access, area, ref rooms, static (world, of, buffer, capacity) =>
                thorp_world_rooms(world, of, buffer, capacity, (nuint)sizeof(Room)) is var count and >= 0 ? count
                    : throw new ThorpException(ResultCode.Memory, "There is not enough memory."));
        }

        public Room? RoomAt(Cell at)
        {
            using var access = Enter(Intent.Read);
            Room room;
            return thorp_world_room_at(access, at, &room, (nuint)sizeof(Room)) != 0 ? room : null;
        }

        /// <summary>Allowed areas overlap other zones, so a cell can come more than once. The next call reuses the span.</summary>
        public ReadOnlySpan<ZoneCell> ZoneCells(Area area)
        {
            using var access = Enter(Intent.Read);
            return Listed(access, area, ref zoneCells, static (world, of, buffer, capacity) =>
                thorp_world_zone_cells(world, of, buffer, capacity, (nuint)sizeof(ZoneCell)));
        }

        /// <summary>All that a creature, building or pile holds. The next call reuses the span.</summary>
        public ReadOnlySpan<Lot> Lots(Id holder)
        {
            using var access = EnterFor(holder);
            return Listed(access, holder, ref lots, static (world, of, buffer, capacity) =>
                thorp_world_lots(world, of, buffer, capacity, (nuint)sizeof(Lot)));
        }
    }
}

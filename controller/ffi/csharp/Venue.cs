using System;
using System.Runtime.InteropServices;

namespace Stadium
{
    /// <summary>Seats, and the walkways to them.</summary>
    public sealed unsafe class Venue : Handle
    {
        static Venue() { Interop.CheckVersion(); }

        Venue(NativeVenue* venue) : base(venue) { }

        internal NativeVenue* Self => (NativeVenue*)Pointer;

        /// <summary>A sport's own, with room for this many people or at its usual size.</summary>
        public static Venue Builtin(Sport sport, int? people = null)
        {
            NativeVenue* venue;
            Interop.Check(Native.stadium_venue_builtin((uint)sport, people ?? Default, &venue));
            return new Venue(venue);
        }

        /// <summary>Reads a venue.toml, a folder that holds one, or a seat CSV.</summary>
        public static Venue Read(string path, Unit units = Unit.AsStated, UpAxis up = UpAxis.AsStated, bool walkways = true)
        {
            NativeVenue* venue;
            NativeVenueOptions options = Options(units, up, walkways);
            fixed (byte* utf8 = Interop.Utf8(path)) Interop.Check(Native.stadium_venue_read(utf8, &options, &venue));
            return new Venue(venue);
        }

        /// <summary>Like Read, from memory. `seats` is the seat CSV that a venue.toml names.</summary>
        public static Venue Parse(string name, ReadOnlySpan<byte> bytes,
            ReadOnlySpan<byte> seats = default(ReadOnlySpan<byte>),
            Unit units = Unit.AsStated, UpAxis up = UpAxis.AsStated, bool walkways = true)
        {
            NativeVenue* venue;
            NativeVenueOptions options = Options(units, up, walkways);
            fixed (byte* utf8 = Interop.Utf8(name))
            fixed (byte* file = &MemoryMarshal.GetReference(bytes), list = &MemoryMarshal.GetReference(seats))
                Interop.Check(Native.stadium_venue_parse(
                    utf8, file, (UIntPtr)(uint)bytes.Length, list, (UIntPtr)(uint)seats.Length, &options, &venue));
            return new Venue(venue);
        }

        static NativeVenueOptions Options(Unit units, UpAxis up, bool walkways) => new NativeVenueOptions
        {
            size = (uint)sizeof(NativeVenueOptions), units = (uint)units, up = (uint)up, no_walkways = !walkways,
        };

        /// <summary>By id, for as long as the venue lives.</summary>
        public ReadOnlySpan<Section> Sections
        {
            get
            {
                Section* first;
                UIntPtr count;
                Check(Native.stadium_venue_sections(Self, &first, &count));
                return new ReadOnlySpan<Section>(first, (int)count);
            }
        }

        /// <summary>For as long as the venue lives.</summary>
        public ReadOnlySpan<Exit> Exits
        {
            get
            {
                Exit* first;
                UIntPtr count;
                Check(Native.stadium_venue_exits(Self, &first, &count));
                return new ReadOnlySpan<Exit>(first, (int)count);
            }
        }

        public uint SeatCount
        {
            get
            {
                uint count;
                Check(Native.stadium_venue_seat_count(Self, &count));
                return count;
            }
        }

        public Seat Seat(uint id)
        {
            Seat seat;
            Check(Native.stadium_venue_seat(Self, id, &seat));
            return seat;
        }

        /// <summary>The id of the seat with these labels.</summary>
        public uint FindSeat(string section, string row, string seat)
        {
            uint id;
            fixed (byte* a = Interop.Utf8(section), b = Interop.Utf8(row), c = Interop.Utf8(seat))
                Check(Native.stadium_venue_find_seat(Self, a, b, c, &id));
            return id;
        }

        /// <summary>Where a point of interest is, such as "scoreboard".</summary>
        public Vec3 Point(string name)
        {
            Vec3 point;
            fixed (byte* utf8 = Interop.Utf8(name)) Check(Native.stadium_venue_point(Self, utf8, &point));
            return point;
        }

        protected override bool ReleaseHandle()
        {
            Native.stadium_venue_destroy((NativeVenue*)handle);
            return true;
        }
    }
}

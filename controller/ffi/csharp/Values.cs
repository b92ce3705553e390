using System;

namespace Stadium
{
    public partial struct Vec3
    {
        public Vec3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public unsafe partial struct Record
    {
        public bool Has(Flag flag) => (flags & (byte)flag) != 0;
    }

    // Each of these holds while the venue, the catalogue or the playbook that lent it lives.
    public unsafe partial struct Section { public string Label => Interop.Text(label); }
    public unsafe partial struct Row { public string Name => Interop.Text(name); }
    public unsafe partial struct Play { public string Name => Interop.Text(name); }

    /// <summary>The seats that an event is for.</summary>
    public sealed unsafe class Place
    {
        NativePlace native;
        uint[] sections;

        Place(PlaceKind kind) { native.size = (uint)sizeof(NativePlace); native.kind = (uint)kind; }

        public static Place Sections(params uint[] ids) => new Place(PlaceKind.Sections) { sections = ids };

        public static Place Box(Vec3 min, Vec3 max) =>
            new Place(PlaceKind.Box) { native = { min = min, max = max } };

        public static Place Sphere(Vec3 centre, float radius) =>
            new Place(PlaceKind.Sphere) { native = { centre = centre, radius = radius } };

        internal delegate Result Call(NativePlace* place);

        /// <summary>Makes a call with a place that may be null.</summary>
        internal static Result Pin(Place place, Call call)
        {
            if (place == null) return call(null);
            NativePlace pinned = place.native;
            fixed (uint* ids = place.sections)
            {
                pinned.sections = ids;
                pinned.count = (UIntPtr)(uint)(place.sections?.Length ?? 0);
                return call(&pinned);
            }
        }
    }

    /// <summary>Whom a cut or an order is for.</summary>
    public sealed unsafe class Selection
    {
        NativeSelection native;
        uint[] ids;

        Selection(SelectionKind kind) { native.size = (uint)sizeof(NativeSelection); native.kind = (uint)kind; }

        public static Selection People(params uint[] ids) => new Selection(SelectionKind.People) { ids = ids };

        public static Selection Section(uint id) => new Selection(SelectionKind.Section) { native = { section = id } };

        public static Selection Region(Vec3 min, Vec3 max) =>
            new Selection(SelectionKind.Region) { native = { min = min, max = max } };

        /// <summary>The 16 numbers lead from the world to clip space, column by column.</summary>
        public static Selection LargestInView(ReadOnlySpan<float> viewProjection, uint most)
        {
            if (viewProjection.Length != 16) throw new ArgumentException("A matrix has 16 numbers.");
            var selection = new Selection(SelectionKind.LargestInView) { native = { most = most } };
            fixed (NativeSelection* native = &selection.native)
                viewProjection.CopyTo(new Span<float>(native->view_projection, 16));
            return selection;
        }

        internal delegate Result Call(NativeSelection* people, Ids* changed);

        internal Result Pin(Call call, Ids* changed)
        {
            NativeSelection pinned = native;
            fixed (uint* first = ids)
            {
                pinned.ids = first;
                pinned.count = (UIntPtr)(uint)(ids?.Length ?? 0);
                return call(&pinned, changed);
            }
        }
    }

    /// <summary>What people are told to do.</summary>
    public sealed unsafe class Order
    {
        internal NativeOrder native;

        Order(OrderKind kind) { native.size = (uint)sizeof(NativeOrder); native.kind = (uint)kind; }

        public static Order Play(uint motion, uint face) =>
            new Order(OrderKind.Play) { native = { motion = motion, face = face } };

        public static Order Look(Vec3 point) => new Order(OrderKind.Look) { native = { point = point } };

        /// <summary>A bit for each prop, by its id.</summary>
        public static Order Hold(uint props) => new Order(OrderKind.Hold) { native = { props = props } };

        public static Order WalkTo(Vec3 point) => new Order(OrderKind.WalkToPoint) { native = { point = point } };

        public static Order WalkToNewSeat(uint seat) => new Order(OrderKind.WalkToNewSeat) { native = { seat = seat } };

        public static Order WalkToConcession { get; } = new Order(OrderKind.WalkToConcession);
        public static Order WalkToSeat { get; } = new Order(OrderKind.WalkToSeat);
        public static Order WalkToExit { get; } = new Order(OrderKind.WalkToExit);
        public static Order Resume { get; } = new Order(OrderKind.Resume);
    }
}

using System;
using System.Runtime.InteropServices;

namespace Stadium
{
    /// <summary>Everyone in a venue. One thread at a time may use it.</summary>
    public sealed unsafe partial class Crowd : Handle
    {
        GCHandle submit;

        /// <summary>Seats everyone and computes frame 0. It needs none of its arguments afterward.</summary>
        public Crowd(Venue venue, CrowdOptions options = null) : base(null)
        {
            options = options ?? new CrowdOptions();
            NativeCrowdOptions native = options.ToNative();
            if (options.Submit != null)
            {
                submit = GCHandle.Alloc(options.Submit);
                native.submit = Job.NativeSubmit;
                native.user = (void*)GCHandle.ToIntPtr(submit);
            }
            NativeCrowd* crowd = null;
            byte none;
            try
            {
                fixed (byte* saved = options.SavedGame)
                {
                    // An empty array is pinned as null, which would start a new game.
                    native.saved_game = options.SavedGame?.Length == 0 ? &none : saved;
                    native.saved_game_length = (UIntPtr)(uint)(options.SavedGame?.Length ?? 0);
                    venue.Check(Native.stadium_crowd_create(venue.Self, &native, &crowd));
                }
                GC.KeepAlive(options);
                SetHandle((IntPtr)crowd);
            }
            finally
            {
                if (crowd == null && submit.IsAllocated) submit.Free();
            }
        }

        NativeCrowd* Self => (NativeCrowd*)Pointer;

        /// <summary>Waits for the last frame, starts one that is this much later, and returns the last.</summary>
        public Frame Step(double seconds)
        {
            NativeFrame* frame;
            Check(Native.stadium_crowd_step(Self, seconds, &frame));
            return new Frame(this, frame);
        }

        /// <summary>Like Step, but never waits. If the tasks are late it returns the older frame again.</summary>
        public Frame TryStep(double seconds)
        {
            NativeFrame* frame;
            Check(Native.stadium_crowd_try_step(Self, seconds, &frame));
            return new Frame(this, frame);
        }

        /// <summary>Jumps up to an hour ahead, and returns a crowd that has settled.</summary>
        public Frame Skip(double seconds)
        {
            NativeFrame* frame;
            Check(Native.stadium_crowd_skip(Self, seconds, &frame));
            return new Frame(this, frame);
        }

        /// <summary>Waits for the frame in flight and returns it, without starting another.</summary>
        public Frame Finish()
        {
            NativeFrame* frame;
            Check(Native.stadium_crowd_finish(Self, &frame));
            return new Frame(this, frame);
        }

        /// <summary>The frame that was returned last, with any cut since.</summary>
        public Frame Frame
        {
            get
            {
                NativeFrame* frame;
                Check(Native.stadium_crowd_frame(Self, &frame));
                return new Frame(this, frame);
            }
        }

        /// <summary>Seated people outside this view get new records less often. An empty span ends that.</summary>
        public void ThinOutside(ReadOnlySpan<float> viewProjection)
        {
            if (viewProjection.Length != 0 && viewProjection.Length != 16)
                throw new ArgumentException("A matrix has 16 numbers.");
            fixed (float* matrix = &MemoryMarshal.GetReference(viewProjection))
                Check(Native.stadium_crowd_thin_outside(Self, viewProjection.IsEmpty ? null : matrix));
        }

        public void SetPlaybook(Playbook playbook) =>
            Check(Native.stadium_crowd_set_playbook(Self, playbook.Self), playbook);

        /// <summary>A new handle to its catalogue. Dispose of it too.</summary>
        public Catalogue GetCatalogue()
        {
            NativeCatalogue* catalogue;
            Check(Native.stadium_crowd_catalogue(Self, &catalogue));
            return new Catalogue(catalogue);
        }

        public Person Person(uint id)
        {
            Person person;
            Check(Native.stadium_crowd_person(Self, id, &person));
            return person;
        }

        /// <summary>The id of whoever has the ticket for a seat.</summary>
        public uint? Holder(uint seat)
        {
            uint id;
            Check(Native.stadium_crowd_holder(Self, seat, &id));
            return id == Native.STADIUM_NOBODY ? (uint?)null : id;
        }

        protected override bool ReleaseHandle()
        {
            Native.stadium_crowd_destroy((NativeCrowd*)handle);
            if (submit.IsAllocated) submit.Free();
            return true;
        }
    }
}

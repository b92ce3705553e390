using System;
using System.Runtime.InteropServices;

namespace Stadium
{
    /// <summary>
    /// The frame that a crowd or a replay holds. Its spans are the library's own memory: they hold
    /// until their owner is disposed of, or is changed by anything but Post and Aim.
    /// </summary>
    public unsafe struct Frame
    {
        readonly Handle owner;
        readonly NativeFrame* frame;

        internal Frame(Handle owner, NativeFrame* frame) { this.owner = owner; this.frame = frame; }

        NativeFrame* Self => owner.Pointer == null ? null : frame;

        void Check(Result result) => owner.Check(result);

        public FrameInfo Info
        {
            get
            {
                FrameInfo info;
                Check(Native.stadium_frame_info(Self, &info));
                return info;
            }
        }

        /// <summary>A digest that the frame rate, the platform and the threads never change.</summary>
        public ulong Hash
        {
            get
            {
                ulong hash;
                Check(Native.stadium_frame_hash(Self, &hash));
                return hash;
            }
        }

        public int SliceCount
        {
            get
            {
                UIntPtr count;
                Check(Native.stadium_frame_slice_count(Self, &count));
                return (int)count;
            }
        }

        /// <summary>One after another, the slices hold everyone in order of id. Some are flagged absent.</summary>
        public ReadOnlySpan<Record> Slice(int index)
        {
            Record* first;
            UIntPtr count;
            Check(Native.stadium_frame_slice(Self, (UIntPtr)(uint)index, &first, &count));
            return new ReadOnlySpan<Record>(first, (int)count);
        }

        /// <summary>Evaluates one person, and reads no others.</summary>
        public Record Record(uint id)
        {
            Record record;
            Check(Native.stadium_frame_record(Self, id, &record));
            return record;
        }

        /// <summary>Everyone's timed state, by id.</summary>
        public ReadOnlySpan<State> States
        {
            get
            {
                State* first;
                UIntPtr count;
                Check(Native.stadium_frame_states(Self, &first, &count));
                return new ReadOnlySpan<State>(first, (int)count);
            }
        }

        /// <summary>The ids whose states have changed since the cursor was last used, until it next is.</summary>
        public ReadOnlySpan<uint> Changes(Cursor cursor)
        {
            uint* first;
            UIntPtr count;
            owner.Check(Native.stadium_frame_changes(Self, (NativeCursor*)cursor.Pointer, &first, &count), cursor);
            return new ReadOnlySpan<uint>(first, (int)count);
        }

        /// <summary>What it takes, beside a state, to evaluate someone on the GPU. It returns the moods.</summary>
        public ReadOnlySpan<byte> Environment(out Constants constants)
        {
            Constants* lent;
            byte* moods;
            UIntPtr count;
            Check(Native.stadium_frame_environment(Self, &lent, &moods, &count));
            constants = *lent;
            return new ReadOnlySpan<byte>(moods, (int)count);
        }

        /// <summary>Fills in a sound for each of the venue's sections.</summary>
        public void GetSounds(Span<Sound> sounds)
        {
            fixed (Sound* first = &MemoryMarshal.GetReference(sounds))
                Check(Native.stadium_frame_sounds(Self, first, (UIntPtr)(uint)sounds.Length));
        }
    }

    /// <summary>How far a reader has got through the changes. A new one has seen nothing.</summary>
    public sealed unsafe class Cursor : Handle
    {
        public Cursor() : base(Create()) { }

        static NativeCursor* Create()
        {
            NativeCursor* cursor;
            Interop.Check(Native.stadium_cursor_create(&cursor));
            return cursor;
        }

        protected override bool ReleaseHandle()
        {
            Native.stadium_cursor_destroy((NativeCursor*)handle);
            return true;
        }
    }
}

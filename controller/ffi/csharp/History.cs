using System;
using System.Runtime.InteropServices;

namespace Stadium
{
    /// <summary>A stretch of a crowd's past, which may outlive the crowd.</summary>
    public sealed unsafe class Replay : Handle
    {
        internal Replay(NativeReplay* replay) : base(replay)
        {
            double start, end;
            Check(Native.stadium_replay_span(replay, &start, &end));
            Start = start;
            End = end;
        }

        /// <summary>The first game time that it covers.</summary>
        public double Start { get; }

        /// <summary>The last.</summary>
        public double End { get; }

        /// <summary>Reads what Write gave, and checks it against what it is to be drawn with.</summary>
        public static Replay Parse(ReadOnlySpan<byte> bytes, Venue venue, Catalogue catalogue)
        {
            NativeReplay* replay;
            fixed (byte* file = &MemoryMarshal.GetReference(bytes))
                venue.Check(Native.stadium_replay_parse(
                    file, (UIntPtr)(uint)bytes.Length, venue.Self, catalogue.Self, &replay), catalogue);
            return new Replay(replay);
        }

        /// <summary>The crowd at a game time from Start to End, in any order.</summary>
        public Frame At(double time)
        {
            NativeFrame* frame;
            Check(Native.stadium_replay_at((NativeReplay*)Pointer, time, &frame));
            return new Frame(this, frame);
        }

        public byte[] Write()
        {
            NativeBytes* bytes;
            Check(Native.stadium_replay_write((NativeReplay*)Pointer, &bytes));
            return Interop.Take(bytes);
        }

        protected override bool ReleaseHandle()
        {
            Native.stadium_replay_destroy((NativeReplay*)handle);
            return true;
        }
    }

    /// <summary>A copy of a crowd in memory, for rollback.</summary>
    public sealed unsafe class Checkpoint : Handle
    {
        internal Checkpoint(NativeCheckpoint* checkpoint) : base(checkpoint) { }

        protected override bool ReleaseHandle()
        {
            Native.stadium_checkpoint_destroy((NativeCheckpoint*)handle);
            return true;
        }
    }

    public sealed unsafe partial class Crowd
    {
        /// <summary>From now on, keeps the last seconds for Replay.</summary>
        public void KeepReplay(double seconds) => Check(Native.stadium_crowd_keep_replay(Self, seconds));

        public Replay Replay()
        {
            NativeReplay* replay;
            Check(Native.stadium_crowd_replay(Self, &replay));
            return new Replay(replay);
        }

        public Checkpoint Checkpoint()
        {
            NativeCheckpoint* checkpoint;
            Check(Native.stadium_crowd_checkpoint(Self, &checkpoint));
            return new Checkpoint(checkpoint);
        }

        public void Restore(Checkpoint checkpoint) =>
            Check(Native.stadium_crowd_restore(Self, (NativeCheckpoint*)checkpoint.Pointer), checkpoint);

        /// <summary>A saved game, for CrowdOptions.SavedGame.</summary>
        public byte[] Save()
        {
            NativeBytes* bytes;
            Check(Native.stadium_crowd_save(Self, &bytes));
            return Interop.Take(bytes);
        }
    }
}

using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Stadium
{
    /// <summary>The settings of a crowd. NativeCrowdOptions explains each, and null is its default.</summary>
    public sealed unsafe class CrowdOptions
    {
        public Sport Sport { get; set; } = Sport.Baseball;
        public Catalogue Catalogue { get; set; }
        public Playbook Playbook { get; set; }
        public byte[] SavedGame { get; set; }
        public ulong? Seed { get; set; }
        public int? Spectators { get; set; }
        public float? Attendance { get; set; }
        public float? AwayShare { get; set; }
        public Audience Audience { get; set; } = Audience.League;
        public Output Output { get; set; } = Output.Records;
        public int? Threads { get; set; }
        public bool Walking { get; set; } = true;
        public bool StartOutside { get; set; }

        /// <summary>
        /// The host's job system. It must see that the job is run, on any thread, at once or later. It is
        /// called from several threads. If it throws, the job is run at once.
        /// </summary>
        public Action<Job> Submit { get; set; }

        /// <summary>All but the saved game and the job system.</summary>
        internal NativeCrowdOptions ToNative()
        {
            NativeCrowdOptions native;
            Interop.Check(Native.stadium_crowd_options_init(&native, (UIntPtr)(uint)sizeof(NativeCrowdOptions)));
            native.sport = (uint)Sport;
            native.catalogue = Catalogue == null ? null : Catalogue.Self;
            native.playbook = Playbook == null ? null : Playbook.Self;
            native.seed = Seed ?? native.seed;
            native.spectators = Spectators ?? native.spectators;
            native.attendance = Attendance ?? native.attendance;
            native.away_share = AwayShare ?? native.away_share;
            native.audience = (uint)Audience;
            native.output = (uint)Output;
            native.threads = Threads ?? native.threads;
            native.walking = Walking;
            native.start_outside = StartOutside;
            return native;
        }
    }

    /// <summary>A share of a frame's work. Run each one, even after its crowd has been disposed of.</summary>
    public sealed unsafe class Job
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Callback(IntPtr user, IntPtr job);

        static readonly Callback callback = Submit;
        IntPtr job;

        /// <summary>A `submit` whose `user` is the GCHandle of an action.</summary>
        internal static void* NativeSubmit => (void*)Marshal.GetFunctionPointerForDelegate(callback);

        Job(IntPtr job) { this.job = job; }

        /// <summary>Runs it on this thread. A second call does nothing.</summary>
        public void Run()
        {
            IntPtr taken = Interlocked.Exchange(ref job, IntPtr.Zero);
            if (taken != IntPtr.Zero) Interop.Check(Native.stadium_job_run((NativeJob*)taken));
        }

        static void Submit(IntPtr user, IntPtr native)
        {
            var job = new Job(native);
            // No exception may unwind into the library.
            try { ((Action<Job>)GCHandle.FromIntPtr(user).Target)(job); }
            catch (Exception) { job.Run(); }
        }
    }
}

using System;
using System.Runtime.InteropServices;

namespace Stadium
{
    /// <summary>Plays, and the reactions to them.</summary>
    public sealed unsafe class Playbook : Handle
    {
        static Playbook() { Interop.CheckVersion(); }

        Playbook(NativePlaybook* playbook) : base(playbook) { }

        internal NativePlaybook* Self => (NativePlaybook*)Pointer;

        public static Playbook Builtin(Sport sport)
        {
            NativePlaybook* playbook;
            Interop.Check(Native.stadium_playbook_builtin((uint)sport, &playbook));
            return new Playbook(playbook);
        }

        /// <summary>Reads one, and checks it against the catalogue that it is to run on.</summary>
        public static Playbook Read(string path, Catalogue catalogue)
        {
            NativePlaybook* playbook;
            fixed (byte* utf8 = Interop.Utf8(path))
                catalogue.Check(Native.stadium_playbook_read(utf8, catalogue.Self, &playbook));
            return new Playbook(playbook);
        }

        /// <summary>Like Read, from memory. Errors call the file `name`.</summary>
        public static Playbook Parse(string name, ReadOnlySpan<byte> bytes, Catalogue catalogue)
        {
            NativePlaybook* playbook;
            fixed (byte* utf8 = Interop.Utf8(name))
            fixed (byte* file = &MemoryMarshal.GetReference(bytes))
                catalogue.Check(Native.stadium_playbook_parse(
                    utf8, file, (UIntPtr)(uint)bytes.Length, catalogue.Self, &playbook));
            return new Playbook(playbook);
        }

        /// <summary>For as long as the playbook lives.</summary>
        public ReadOnlySpan<Play> Plays
        {
            get
            {
                Play* first;
                UIntPtr count;
                Check(Native.stadium_playbook_plays(Self, &first, &count));
                return new ReadOnlySpan<Play>(first, (int)count);
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.stadium_playbook_destroy((NativePlaybook*)handle);
            return true;
        }
    }
}

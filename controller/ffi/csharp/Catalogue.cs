using System;
using System.Runtime.InteropServices;

namespace Stadium
{
    /// <summary>What the ids in a record stand for.</summary>
    public sealed unsafe class Catalogue : Handle
    {
        static Catalogue() { Interop.CheckVersion(); }

        internal Catalogue(NativeCatalogue* catalogue) : base(catalogue) { }

        internal NativeCatalogue* Self => (NativeCatalogue*)Pointer;

        public static Catalogue Builtin(Sport sport)
        {
            NativeCatalogue* catalogue;
            Interop.Check(Native.stadium_catalogue_builtin((uint)sport, &catalogue));
            return new Catalogue(catalogue);
        }

        /// <summary>Reads that of a pack or of an export, or what Write gave.</summary>
        public static Catalogue Read(string path)
        {
            NativeCatalogue* catalogue;
            fixed (byte* utf8 = Interop.Utf8(path)) Interop.Check(Native.stadium_catalogue_read(utf8, &catalogue));
            return new Catalogue(catalogue);
        }

        /// <summary>Like Read, from memory. Errors call the file `name`.</summary>
        public static Catalogue Parse(string name, ReadOnlySpan<byte> bytes)
        {
            NativeCatalogue* catalogue;
            fixed (byte* utf8 = Interop.Utf8(name))
            fixed (byte* file = &MemoryMarshal.GetReference(bytes))
                Interop.Check(Native.stadium_catalogue_parse(utf8, file, (UIntPtr)(uint)bytes.Length, &catalogue));
            return new Catalogue(catalogue);
        }

        /// <summary>All of it, as JSON.</summary>
        public byte[] Write()
        {
            NativeBytes* bytes;
            Check(Native.stadium_catalogue_write(Self, &bytes));
            return Interop.Take(bytes);
        }

        /// <summary>For as long as the catalogue lives.</summary>
        public ReadOnlySpan<Row> Rows(Table table)
        {
            Row* first;
            UIntPtr count;
            Check(Native.stadium_catalogue_rows(Self, (uint)table, &first, &count));
            return new ReadOnlySpan<Row>(first, (int)count);
        }

        /// <summary>The id of the first row with this name.</summary>
        public uint Find(Table table, string name)
        {
            uint id;
            fixed (byte* utf8 = Interop.Utf8(name)) Check(Native.stadium_catalogue_find(Self, (uint)table, utf8, &id));
            return id;
        }

        protected override bool ReleaseHandle()
        {
            Native.stadium_catalogue_destroy((NativeCatalogue*)handle);
            return true;
        }
    }
}

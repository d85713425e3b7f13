using System.Collections.Generic;
using System.IO;
using System.Text;

// Cuts a canonical plan into the pieces that the recipe and layout digests take. That needs no
// knowledge of any stage, since every value carries its type.
sealed class Plan
{
    const int MaxDepth = 32;

    public readonly uint Version;
    public readonly byte[] Domain;
    public readonly List<byte[]> Natural = new List<byte[]>(), Layout = new List<byte[]>();

    readonly BinaryReader reader;
    readonly HashSet<uint> layoutIds = new HashSet<uint>();
    bool readsLayout;

    public Plan(byte[] bytes)
    {
        reader = new BinaryReader(new MemoryStream(bytes));
        if (Text() != "pcgd/1/source") throw new InvalidDataException("the plan is not of numeric generation 1");
        long setting;
        Version = Args(0).TryGetValue("version", out setting) ? (uint)setting : 1;
        long start = reader.BaseStream.Position;
        Args(0);
        Domain = Since(start);
        for (uint n = reader.ReadUInt32(); n > 0; n--)
        {
            start = reader.BaseStream.Position;
            uint id = reader.ReadUInt32();
            Text(); // type
            Text(); // owner
            readsLayout = false;
            bool decides = Args(0).TryGetValue("decides", out setting) && setting != 0;
            Args(0);
            if (decides || readsLayout) layoutIds.Add(id);
            (decides || readsLayout ? Layout : Natural).Add(Since(start));
        }
    }

    byte[] Since(long start)
    {
        long size = reader.BaseStream.Position - start;
        reader.BaseStream.Position = start;
        return Take(size);
    }

    byte[] Take(long size)
    {
        if (size > reader.BaseStream.Length - reader.BaseStream.Position) throw new InvalidDataException("the plan is cut short");
        return reader.ReadBytes((int)size);
    }

    string Text() => Encoding.UTF8.GetString(Take(reader.ReadUInt32()));

    // Each name's number, or 0 for a value of another type.
    Dictionary<string, long> Args(int depth)
    {
        var numbers = new Dictionary<string, long>();
        for (uint n = reader.ReadUInt32(); n > 0; n--) numbers[Text()] = Value(depth);
        return numbers;
    }

    long Value(int depth)
    {
        byte tag = reader.ReadByte();
        if (tag < 1 || tag > 10 || depth > MaxDepth) throw new InvalidDataException("the plan has a value of an unknown type, or nested too deep");
        if (tag <= 5) return reader.ReadInt64();
        if (tag == 7) Take(32);
        if (tag == 8) readsLayout |= layoutIds.Contains(reader.ReadUInt32());
        if (tag == 6 || tag == 8) Text();
        for (uint n = tag >= 9 ? reader.ReadUInt32() : 0; n > 0; n--)
        {
            if (tag == 10) Value(depth + 1);
            else { reader.ReadUInt32(); Args(depth + 1); }
        }
        return 0;
    }
}

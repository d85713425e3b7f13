using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

// Writes the tagged, little-endian bytes that are hashed and signed; see docs/determinism.md.
sealed class Canonical
{
    readonly List<byte> bytes = new List<byte>();

    public Canonical(string tag) { Text("pcgd/1/" + tag); }

    public Canonical Raw(byte[] data) { bytes.AddRange(data); return this; }
    public Canonical Flag(bool on) => Number(on ? 1UL : 0, 1);
    public Canonical U32(uint n) => Number(n, 4);
    public Canonical U64(ulong n) => Number(n, 8);
    public Canonical I64(long n) => Number(unchecked((ulong)n), 8);
    public Canonical Text(string text) => U32((uint)Encoding.UTF8.GetByteCount(text)).Raw(Encoding.UTF8.GetBytes(text));
    public Canonical Sha(string hex) => Raw(FromHex(hex));

    // Without the tile, which digests add and the signed statement does not.
    public Canonical Grid(Json g) => I64(g["x_mm"].Long).I64(g["z_mm"].Long).U32(g["columns"].UInt).U32(g["rows"].UInt).U64(g["spacing_mm"].ULong);

    public Canonical List<T>(ICollection<T> items, Action<Canonical, T> write)
    {
        U32((uint)items.Count);
        foreach (T item in items) write(this, item);
        return this;
    }

    public byte[] Bytes => bytes.ToArray();
    public string Digest => Hash(Bytes);

    public static string Hash(byte[] data)
    {
        using (var sha = SHA256.Create()) return ToHex(sha.ComputeHash(data));
    }

    public static string ToHex(byte[] data) => string.Concat(data.Select(b => b.ToString("x2")));

    public static byte[] FromHex(string hex)
    {
        if (hex.Length % 2 != 0 || !hex.All("0123456789abcdef".Contains)) throw new InvalidDataException("a digest, key or signature is not lower-case hex");
        return Enumerable.Range(0, hex.Length / 2).Select(i => Convert.ToByte(hex.Substring(2 * i, 2), 16)).ToArray();
    }

    Canonical Number(ulong n, int size)
    {
        for (int i = 0; i < size; i++) bytes.Add((byte)(n >> 8 * i & 255));
        return this;
    }
}

using System.Linq;
using System.Numerics;
using System.Security.Cryptography;

// Checks signatures as in RFC 8032, which .NET cannot. It handles no secret, so its timing does not matter.
static class Ed25519
{
    static readonly BigInteger P = BigInteger.Pow(2, 255) - 19;
    static readonly BigInteger Order = BigInteger.Pow(2, 252) + BigInteger.Parse("27742317777372353535851937790883648493");
    static readonly BigInteger D = Divide(-121665, 121666);
    static readonly BigInteger[] Base = Point(Divide(4, 5));

    public static bool Verify(byte[] key, byte[] message, byte[] signature)
    {
        if (key.Length != 32 || signature.Length != 64) return false;
        byte[] r = signature.Take(32).ToArray();
        BigInteger s = Number(signature.Skip(32).ToArray()), k;
        BigInteger[] a = Point(Number(key)), sum = { 0, 1, 1 };
        if (a == null || s >= Order) return false;
        using (var sha = SHA512.Create()) k = Number(sha.ComputeHash(r.Concat(key).Concat(message).ToArray())) % Order;

        // R must be sB - kA.
        a[0] = Mod(-a[0]);
        for (int bit = 252; bit >= 0; bit--)
        {
            sum = Add(sum, sum);
            if (!(s >> bit).IsEven) sum = Add(sum, Base);
            if (!(k >> bit).IsEven) sum = Add(sum, a);
        }
        return Number(r) == Divide(sum[1], sum[2]) + (Divide(sum[0], sum[2]) % 2 << 255);
    }

    static BigInteger Number(byte[] littleEndian) => new BigInteger(littleEndian.Concat(new byte[1]).ToArray());
    static BigInteger Mod(BigInteger n) => (n % P + P) % P;
    static BigInteger Divide(BigInteger n, BigInteger d) => Mod(n * BigInteger.ModPow(Mod(d), P - 2, P));

    // A point is (X, Y, Z), with x = X/Z and y = Y/Z. It is encoded as y, with the parity of x on top.
    static BigInteger[] Point(BigInteger encoded)
    {
        BigInteger odd = encoded >> 255, y = encoded - (odd << 255);
        BigInteger square = Divide(y * y - 1, D * y * y + 1), x = BigInteger.ModPow(square, (P + 3) / 8, P);
        if (Mod(x * x) != square) x = Mod(x * BigInteger.ModPow(2, (P - 1) / 4, P));
        if (y >= P || Mod(x * x) != square || x.IsZero && odd.IsOne) return null;
        return new[] { x % 2 == odd ? x : P - x, y, 1 };
    }

    // The Edwards addition law, with its two denominators gathered into Z.
    static BigInteger[] Add(BigInteger[] p, BigInteger[] q)
    {
        BigInteger xx = p[0] * q[0] % P, yy = p[1] * q[1] % P, zz = p[2] * q[2] % P;
        BigInteger twist = D * xx * yy % P, plus = zz * zz + twist, minus = zz * zz - twist;
        return new[] { Mod(zz * (p[0] * q[1] + p[1] * q[0]) * minus), Mod(zz * (yy + xx) * plus), Mod(plus * minus) };
    }
}

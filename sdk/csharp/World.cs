using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

// A world that has been downloaded, with every digest worked out again from the bytes that arrived.
sealed class World
{
    // The limits of docs/protocol.md, and this client's own on what it holds.
    public const int MaxMessageBytes = 32 << 20;
    const int MaxPlanBytes = 16 << 20, MaxLayoutBytes = 64 << 20, RecordsPageBytes = 256 << 10;
    const int MaxSide = 16385, MaxTile = 4096;
    const long MaxHeldBytes = 8L << 30;

    public static readonly string[] Layers = { "source", "recipe", "layout", "field", "world" };
    static readonly Dictionary<string, int> SampleBytes = new Dictionary<string, int> {
        { "height", 4 }, { "mask", 2 }, { "label", 4 }, { "count", 4 }, { "direction", 1 }, { "records", 1 },
    };

    // Returns the body at a path under /v1/worlds/{world}/, or throws if it is longer than the limit.
    public delegate byte[] Fetch(string path, int limit);

    public readonly Dictionary<string, string> Digests = new Dictionary<string, string>();
    // The raw pages of each output in row order; "height" has the tiles.
    public readonly Dictionary<string, List<byte[]>> Pages = new Dictionary<string, List<byte[]>>();
    // The tables of the layout, in the order of the descriptor's decisions.
    public readonly List<byte[]> Tables = new List<byte[]>();

    readonly Json d;
    readonly Fetch fetch;
    long heldBytes;

    // The key may be null, to accept any server.
    public World(Json descriptor, string key, Fetch fetch)
    {
        d = descriptor;
        this.fetch = fetch;
        Require(d["protocol"].UInt == 1 && d["numerics"].UInt == 1, "the server's versions are not protocol 1 and numeric generation 1");
        Require(Ed25519.Verify(Canonical.FromHex(d["key"].Text), Statement(d), Canonical.FromHex(d["signature"].Text)), "the descriptor's signature is not valid");
        Require(key == null || key == d["key"].Text, "the server's key is " + d["key"].Text + ", not the pinned one");
        Require(d["preview"].UInt == 0, "the world is a preview, which is not for play");
        GetLayout();

        uint tile = d["tile"].UInt;
        Settle("field", new Canonical("field").Grid(d["grid"]).U32(tile).I64(d["z_min_mm"].Long).I64(d["z_max_mm"].Long)
            .List(GetPages("height", d["grid"], 2, 0), (c, page) => c.Sha(page)).Digest);
        var world = new Canonical("world");
        foreach (string layer in Layers.Take(4)) world.Sha(Digests[layer]);
        Settle("world", world.List(d["outputs"].Items, (c, output) => c.Sha(GetOutput(output))).Digest);
    }

    public static byte[] Statement(Json d)
    {
        Json recipe = d["recipe"], policy = d["policy"];
        var s = new Canonical("descriptor").Text(d["match"].Text).U64(d["generation"].ULong).U32(d["protocol"].UInt).U32(d["numerics"].UInt)
            .Text(d["name"].Text).Flag(recipe.Exists);
        if (recipe.Exists)
            s.U64(recipe["initial_seed"].ULong).U64(recipe["resolved_seed"].ULong).U32(recipe["retries"].UInt)
                .List(recipe["labels"].Items, (c, label) => c.Text(label.Text))
                .List(recipe["assets"].Items, (c, asset) => c.Text(asset["digest"].Text).U64(asset["bytes"].ULong));
        s.Grid(d["grid"]).U32(d["tile"].UInt).I64(d["z_min_mm"].Long).I64(d["z_max_mm"].Long).U32(d["preview"].UInt);
        foreach (string layer in Layers) s.Text(d["digests"][layer].Text);
        return s.List(d["decisions"].Items, (c, e) => c.U32(e["stage"].UInt).Text(e["output"].Text).Text(e["digest"].Text))
            .List(d["outputs"].Items, (c, o) => c.Text(o["name"].Text).Text(o["kind"].Text).Grid(o["grid"]).U32(o["bytes"].UInt).Text(o["root"].Text))
            .U32(policy["repair_limit"].UInt).Flag(policy["download_above_limit"].Bool).Flag(policy["download_if_lacking"].Bool).Bytes;
    }

    static void Require(bool ok, string complaint)
    {
        if (!ok) throw new InvalidDataException(complaint);
    }

    void Settle(string layer, string digest)
    {
        Require(digest == d["digests"][layer].Text, "what arrived does not match the " + layer + " digest");
        Digests[layer] = digest;
    }

    // Fetches bytes that must have a given digest.
    byte[] Get(string path, int limit, string digest)
    {
        byte[] bytes = fetch(path, limit);
        Require(Canonical.Hash(bytes) == digest, path + " does not match its digest");
        Require((heldBytes += bytes.Length) <= MaxHeldBytes, "the world is larger than " + MaxHeldBytes + " bytes");
        return bytes;
    }

    void GetLayout()
    {
        foreach (Json e in d["decisions"].Items)
            Tables.Add(Get("decisions/" + e["stage"].UInt + "/" + Uri.EscapeDataString(e["output"].Text), MaxLayoutBytes, e["digest"].Text));
        Json recipe = d["recipe"];
        if (!recipe.Exists)
        {
            // Without the plan and the seeds, only the signature vouches for these three.
            foreach (string layer in Layers.Take(3)) Digests[layer] = d["digests"][layer].Text;
            return;
        }
        byte[] bytes = fetch("plan", MaxPlanBytes);
        Settle("source", Canonical.Hash(bytes));
        var plan = new Plan(bytes);
        ulong seed = recipe["resolved_seed"].ULong;
        Settle("recipe", new Canonical("recipe").U64(seed).U32(plan.Version).Raw(plan.Domain).List(plan.Natural, (c, stage) => c.Raw(stage)).Digest);
        Settle("layout", new Canonical("layout").U64(recipe["initial_seed"].ULong).U64(seed).U32(recipe["retries"].UInt)
            .List(plan.Layout, (c, stage) => c.Raw(stage))
            .List(d["decisions"].Items, (c, e) => c.U32(e["stage"].UInt).Text(e["output"].Text).Sha(e["digest"].Text)).Digest);
    }

    // Returns the output's root.
    string GetOutput(Json o)
    {
        string name = o["name"].Text, kind = o["kind"].Text;
        Require(SampleBytes.ContainsKey(kind) && !Pages.ContainsKey(name), "output " + name + " is repeated, or of an unknown kind");
        var pages = GetPages(name, kind == "records" ? null : o["grid"], SampleBytes[kind], o["bytes"].UInt);
        string root = new Canonical("output").Text(name).Text(kind).Grid(o["grid"]).U32(d["tile"].UInt).List(pages, (c, page) => c.Sha(page)).Digest;
        Require(root == o["root"].Text, "output " + name + " does not match its root");
        return root;
    }

    // Returns the digests of an output's pages. Records have a size in place of a grid.
    List<string> GetPages(string name, Json grid, int sampleBytes, long recordsBytes)
    {
        long tile = d["tile"].UInt, columns = grid?["columns"].UInt ?? 2, rows = grid?["rows"].UInt ?? 2;
        Require(tile >= 1 && tile <= MaxTile && Math.Min(columns, rows) >= 2 && Math.Max(columns, rows) <= MaxSide, "output " + name + " has an impossible grid");
        long across = grid == null ? (recordsBytes + RecordsPageBytes - 1) / RecordsPageBytes : (columns - 2) / tile + 1, down = (rows - 2) / tile + 1;
        string output = "outputs/" + Uri.EscapeDataString(name);
        var digests = Json.Parse(fetch(output + "/digests", MaxMessageBytes))["digests"].Items.ConvertAll(digest => digest.Text);
        Require(digests.Count == across * down, "output " + name + " has the wrong number of pages");
        var pages = Pages[name] = new List<byte[]>();
        foreach (string digest in digests)
        {
            long x = pages.Count % across, z = pages.Count / across;
            long size = grid == null ? Math.Min(RecordsPageBytes, recordsBytes - x * RecordsPageBytes)
                : Math.Min(tile + 1, columns - x * tile) * Math.Min(tile + 1, rows - z * tile) * sampleBytes;
            string path = (name == "height" ? "tiles/" : output + "/pages/") + x + "/" + z;
            pages.Add(Get(path, (int)size, digest));
            Require(pages.Last().Length == size, path + " has the wrong size");
        }
        return digests;
    }
}

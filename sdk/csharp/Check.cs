using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

// Checks the client's code against test vectors on standard input, such as ../vectors.txt, with no
// server. It prints how many worlds and signatures it checked.
static class Check
{
    static byte[] Hex(string word) => Canonical.FromHex(word.Trim('-'));

    static int Main()
    {
        var bodies = new Dictionary<string, byte[]>();
        int worlds = 0, signatures = 0;
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] w = line.Split(' ');
            bool ok = true;
            switch (w[0])
            {
                case "plan":
                    bodies["plan"] = Hex(w[1]);
                    break;
                case "decision":
                    bodies["decisions/" + w[1] + "/" + w[2]] = Hex(w[3]);
                    break;
                case "digests":
                    bodies["outputs/" + w[1] + "/digests"] = Encoding.UTF8.GetBytes("{\"digests\":[" + string.Join(",", w.Skip(2).Select(Json.Quote)) + "]}");
                    break;
                case "page":
                    if (w[5] == "ok") bodies[(w[1] == "height" ? "tiles/" : "outputs/" + w[1] + "/pages/") + w[2] + "/" + w[3]] = Hex(w[4]);
                    break;
                case "ed25519":
                    ok = Ed25519.Verify(Hex(w[1]), Hex(w[2]), Hex(w[3])) == (w[4] == "ok");
                    signatures++;
                    break;
                case "descriptor":
                    Json d = Json.Parse(Encoding.UTF8.GetBytes(string.Join(" ", w.Skip(2))));
                    ok = Canonical.ToHex(World.Statement(d)) == w[1] && new World(d, null, (path, limit) => bodies[path]).Digests["world"] == d["digests"]["world"].Text;
                    worlds++;
                    break;
            }
            if (ok) continue;
            Console.Error.WriteLine("wrong: " + line);
            return 1;
        }
        Console.WriteLine(worlds + " " + signatures);
        return 0;
    }
}

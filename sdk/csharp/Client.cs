using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Security.Cryptography;
using System.Text;
using System.Threading;

// Joins a match over HTTP, downloads and verifies its world, and reports ready.
sealed class Client
{
    const string Usage = "usage: Client URL [--match ID] [--player ID] [--key HEX]; $PCGD_TOKEN holds any token";
    const int TimeoutMs = 30000, FirstWaitMs = 100, MaxWaitMs = 3200, MaxAttempts = 40, MaxJoins = 3;

    string url, match, player = "", key, session, generation;

    sealed class Refusal : Exception
    {
        public readonly int Status;
        public Refusal(int status, string message) : base(message) { Status = status; }
    }

    static int Main(string[] args)
    {
        var client = new Client();
        bool usable = args.Length % 2 == 1 && (args[0].StartsWith("http://") || args[0].StartsWith("https://"));
        for (int i = 1; usable && i < args.Length; i += 2)
        {
            if (args[i] == "--match") client.match = args[i + 1];
            else if (args[i] == "--player") client.player = args[i + 1];
            else if (args[i] == "--key") client.key = args[i + 1];
            else usable = false;
        }
        if (!usable)
        {
            Console.Error.WriteLine(Usage);
            return 2;
        }
        client.url = args[0].TrimEnd('/');
        try
        {
            client.Play();
            return 0;
        }
        catch (Exception e)
        {
            Console.Error.WriteLine("error: " + e.Message);
            client.Withdraw(e.Message);
            return 1;
        }
    }

    void Play()
    {
        var random = new byte[16];
        using (var source = RandomNumberGenerator.Create()) source.GetBytes(random);
        session = Canonical.ToHex(random);
        match = match ?? Json.Parse(Call("/v1/descriptor", null, World.MaxMessageBytes))["description"]["match"].Text;

        Json descriptor = Join();
        generation = descriptor["generation"].ULong.ToString();
        if (descriptor["match"].Text != match) throw new InvalidDataException("the descriptor is of another match");
        Tell("report", "\"stage\":\"STAGE_DOWNLOADING\"");
        string root = "/v1/worlds/" + Uri.EscapeDataString(descriptor["digests"]["world"].Text) + "/";
        var world = new World(descriptor, key, (path, limit) => Call(root + path, null, limit));

        // A game would take world.Pages and world.Tables here, before it says that it is ready.
        string digests = "{" + string.Join(",", World.Layers.Select(layer => Json.Quote(layer) + ":" + Json.Quote(world.Digests[layer]))) + "}";
        Json last = Finish(digests);
        if (!last["admitted"].Bool) throw new InvalidDataException("the server did not admit the player: " + last["reason"].Text);
        Console.WriteLine("{\"player\":" + Json.Quote(last["player"].Text) + ",\"admitted\":true,\"hidden\":" + (descriptor["recipe"].Exists ? "false" : "true") +
            ",\"pages\":" + world.Pages.Values.Sum(pages => pages.Count) + ",\"tables\":" + world.Tables.Count + ",\"digests\":" + digests + "}");
    }

    Json Join() => Post("", "\"session\":\"" + session + "\",\"player\":" + Json.Quote(player) + ",\"protocols\":[1],\"numerics\":[1]")["description"];

    // Returns the session as the server last gave it.
    Json Finish(string digests)
    {
        for (int joins = 1; ; joins++)
        {
            try
            {
                Json answer = Tell("acknowledge", "\"sequence\":1,\"digests\":" + digests);
                if (answer["verdict"].Text != "VERDICT_VERIFIED") return answer["session"];
                Tell("report", "\"stage\":\"STAGE_QUERYABLE\"");
                return Tell("report", "\"stage\":\"STAGE_READY\"")["session"];
            }
            catch (Refusal e) when (e.Status == 409 && joins < MaxJoins)
            {
                Join(); // the server has forgotten the session, as after a restart
            }
        }
    }

    // Tells the server why, so that it need not wait for this player.
    void Withdraw(string reason)
    {
        if (generation == null) return;
        try
        {
            CallOnce(Sessions + "/" + session + "/report", "{\"generation\":\"" + generation + "\",\"stage\":\"STAGE_REFUSED\",\"reason\":" + Json.Quote(reason) + "}", World.MaxMessageBytes);
        }
        catch (Exception e)
        {
            Console.Error.WriteLine("the server was not told: " + e.Message);
        }
    }

    string Sessions => "/v1/matches/" + Uri.EscapeDataString(match) + "/sessions";

    Json Tell(string verb, string members) => Post("/" + session + "/" + verb, "\"generation\":\"" + generation + "\"," + members);

    Json Post(string path, string members) => Json.Parse(Call(Sessions + path, "{" + members + "}", World.MaxMessageBytes));

    // Every call can be repeated safely.
    byte[] Call(string path, string body, int limit)
    {
        for (int attempt = 1, waitMs = FirstWaitMs; ; attempt++, waitMs = Math.Min(2 * waitMs, MaxWaitMs))
        {
            try
            {
                return CallOnce(path, body, limit);
            }
            catch (Exception e) when (attempt < MaxAttempts && IsPassing(e))
            {
                Console.Error.WriteLine("trying again: " + e.Message);
                Thread.Sleep(waitMs);
            }
        }
    }

    // A lost connection is worth waiting for only once the server has been seen.
    bool IsPassing(Exception e) =>
        e is Refusal ? ((Refusal)e).Status == 429 || ((Refusal)e).Status == 503 : generation != null && (e is WebException || e is IOException);

    byte[] CallOnce(string path, string body, int limit)
    {
        var request = (HttpWebRequest)WebRequest.Create(url + path);
        request.Timeout = request.ReadWriteTimeout = TimeoutMs;
        request.AllowAutoRedirect = request.ServicePoint.Expect100Continue = false;
        if (request.RequestUri.IsLoopback) request.Proxy = null;
        string token = Environment.GetEnvironmentVariable("PCGD_TOKEN");
        if (!string.IsNullOrEmpty(token)) request.Headers["Authorization"] = "Bearer " + token;
        if (body != null)
        {
            request.Method = "POST";
            request.ContentType = "application/json";
            using (var writer = new StreamWriter(request.GetRequestStream())) writer.Write(body);
        }
        try
        {
            return Read(request.GetResponse(), path, limit);
        }
        catch (WebException e) when (e.Response != null)
        {
            int status = (int)((HttpWebResponse)e.Response).StatusCode;
            throw new Refusal(status, path + " answered " + status + ": " + Encoding.UTF8.GetString(Read(e.Response, path, World.MaxMessageBytes)).Trim());
        }
    }

    // Holds no more than the limit, whatever the server claims or sends.
    static byte[] Read(WebResponse response, string path, int limit)
    {
        using (response)
        using (Stream stream = response.GetResponseStream())
        {
            var body = new MemoryStream();
            var part = new byte[16 << 10];
            for (int n; (n = stream.Read(part, 0, part.Length)) > 0; body.Write(part, 0, n))
                if (body.Length + n > limit) throw new InvalidDataException(path + " is longer than " + limit + " bytes");
            if (body.Length < response.ContentLength) throw new IOException(path + " was cut short");
            return body.ToArray();
        }
    }
}

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;
using System.Text.RegularExpressions;

// Just enough JSON to need no package. A missing member reads as null, empty or 0, as in protobuf.
sealed class Json
{
    const int MaxDepth = 32;
    static readonly Regex Token = new Regex(@"\G\s*(""(?>[^""\\]+|\\.)*""|[-+.\w]+|[][{}:,])");

    readonly Dictionary<string, Json> members = new Dictionary<string, Json>();
    public readonly List<Json> Items = new List<Json>();
    public string Text { get; private set; } = "";
    public bool Exists { get; private set; }

    public Json this[string name] => members.ContainsKey(name) ? members[name] : new Json();

    // Numbers of 64 bits arrive as strings, and never pass through a double.
    public long Long => Exists ? long.Parse(Text, CultureInfo.InvariantCulture) : 0;
    public ulong ULong => Exists ? ulong.Parse(Text, CultureInfo.InvariantCulture) : 0;
    public uint UInt => checked((uint)Long);
    public bool Bool => Text == "true";

    public static Json Parse(byte[] utf8)
    {
        string source = Encoding.UTF8.GetString(utf8);
        var tokens = new Queue<string>();
        for (Match m = Token.Match(source); m.Success; m = m.NextMatch()) tokens.Enqueue(m.Groups[1].Value);
        Json value = Value(tokens, 0);
        Require(tokens.Count == 0);
        return value;
    }

    public static string Quote(string text) =>
        "\"" + Regex.Replace(text, @"[""\\\x00-\x1f]", m => "\\u" + ((int)m.Value[0]).ToString("x4")) + "\"";

    static void Require(bool ok)
    {
        if (!ok) throw new InvalidDataException("the server's answer is not JSON");
    }

    static bool Skip(Queue<string> tokens, string token) => tokens.Count > 0 && tokens.Peek() == token && tokens.Dequeue() != null;

    static Json Value(Queue<string> tokens, int depth)
    {
        Require(tokens.Count > 0 && depth < MaxDepth);
        string first = tokens.Dequeue();
        var value = new Json { Exists = first != "null" };
        if (first == "{" || first == "[")
        {
            string last = first == "{" ? "}" : "]";
            if (Skip(tokens, last)) return value;
            do
            {
                Json item = Value(tokens, depth + 1);
                Require(first == "[" || Skip(tokens, ":"));
                if (first == "[") value.Items.Add(item);
                else value.members[item.Text] = Value(tokens, depth + 1);
            } while (Skip(tokens, ","));
            Require(Skip(tokens, last));
        }
        else if (value.Exists)
        {
            Require("}]:,".IndexOf(first[0]) < 0);
            // JSON's escapes are among those of a regular expression.
            value.Text = first[0] == '"' ? Regex.Unescape(first.Substring(1, first.Length - 2)) : first;
        }
        return value;
    }
}

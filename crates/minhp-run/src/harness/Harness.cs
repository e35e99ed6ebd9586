using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

// With CLASS METHOD ARGUMENT..., calls that method on each board. With nothing, runs the Main of the
// variant that MINHP_VARIANT numbers.
static class MinhpHarness
{
    const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    // A stream of its own, which the solution may not close.
    static readonly TextWriter Replies = new StreamWriter(Console.OpenStandardError()) { AutoFlush = true };

    static int Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        try
        {
            if (args.Length == 0) RunMain("minhp_v" + Environment.GetEnvironmentVariable("MINHP_VARIANT") + ".");
            else Serve(args[0], args[1], args.Skip(2).ToList());
            return 0;
        }
        catch (TargetInvocationException wrapper)
        {
            var lines = wrapper.InnerException.ToString().Split('\n');
            var own = lines.Where(line => !line.Contains("Reflection") && !line.Contains("InvokeStub"));
            Replies.WriteLine(string.Join("\n", own.Take(13)));
            return 1;
        }
        catch (Exception ours)
        {
            Replies.WriteLine("MINHP_EXCUSE the solution cannot be called as a judge calls it (" + ours.Message + ")");
            return 1;
        }
    }

    static IEnumerable<MethodInfo> Methods(string variant, string owner, string name)
    {
        return typeof(MinhpHarness).Assembly.GetTypes()
            .Where(type => type.FullName.StartsWith(variant, StringComparison.Ordinal))
            .Where(type => ("." + type.FullName.Replace('+', '.')).EndsWith(owner, StringComparison.Ordinal))
            .OrderBy(type => type.FullName.Length)
            .SelectMany(type => type.GetMethods(Any))
            .Where(method => method.Name == name);
    }

    static void RunMain(string variant)
    {
        var main = Methods(variant, "", "Main").First();
        main.Invoke(null, main.GetParameters().Select(parameter => (object)new string[0]).ToArray());
    }

    static void Serve(string owner, string name, List<string> arguments)
    {
        var boards = new StreamReader(Console.OpenStandardInput());
        Console.SetIn(TextReader.Null);
        Reply("ready");
        MethodInfo method = null;
        string variant = "";
        for (string line; (line = boards.ReadLine()) != null;)
        {
            int[] size = Numbers(line);
            if (size[0] == 0) variant = "minhp_v" + size[1] + ".";
            if (size[0] == 0 || method == null)
                method = Methods(variant, "." + owner, name).First(it => Fits(it.GetParameters(), arguments));
            if (size[0] == 0) continue;
            int[][] board = Enumerable.Range(0, size[0]).Select(row => Numbers(boards.ReadLine())).ToArray();
            var given = new Dictionary<string, object> { { "board", board }, { "rows", size[0] }, { "cols", size[1] } };
            var values = method.GetParameters().Select((parameter, at) =>
                at < arguments.Count ? As(parameter.ParameterType, given[arguments[at]]) : parameter.DefaultValue);
            try
            {
                var receiver = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
                Reply(method.Invoke(receiver, values.ToArray()));
            }
            catch (TargetInvocationException) when (variant != "")
            {
                Reply("crash");
            }
        }
    }

    static bool Fits(ParameterInfo[] parameters, List<string> arguments)
    {
        return parameters.Count(parameter => !parameter.IsOptional) == arguments.Count
            && !parameters[arguments.IndexOf("board")].ParameterType.IsPrimitive;
    }

    // Turns a number, a row or a board into any nesting of arrays and lists.
    static object As(Type type, object value)
    {
        if (type.IsByRef) type = type.GetElementType();
        if (type == value.GetType()) return value;
        if (value is int) return Convert.ChangeType(value, type);
        var item = type.IsArray ? type.GetElementType() : type.GetGenericArguments()[0];
        if (type.IsArray && type.GetArrayRank() == 2)
        {
            var rows = (int[][])value;
            var grid = Array.CreateInstance(item, rows.Length, rows[0].Length);
            for (int row = 0; row < rows.Length; row++)
                for (int col = 0; col < rows[0].Length; col++) grid.SetValue(rows[row][col], row, col);
            return grid;
        }
        var list = (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(item));
        foreach (var each in (IEnumerable)value) list.Add(As(item, each));
        if (!type.IsArray) return list;
        var array = Array.CreateInstance(item, list.Count);
        list.CopyTo(array, 0);
        return array;
    }

    static int[] Numbers(string line)
    {
        return Array.ConvertAll(line.Split(' '), int.Parse);
    }

    static void Reply(object answer)
    {
        try { Console.Out.Flush(); } catch (ObjectDisposedException) { }
        Replies.Write("MINHP_ANSWER " + (answer ?? "null") + "\n");
        Replies.Flush();
    }
}

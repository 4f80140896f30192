// Has an exported policy answer the questions that it is checked with, and times it.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using Policy = Rollcage.{{name}};

static class Check
{
    static readonly float[] obs = new float[Policy.ObservationSize], action = new float[Policy.ActionSize];
    static readonly bool[] legal = new bool[Policy.MaskSize];

    // A question says whether the call is plain and whether it samples, and has the agent, level, mask and observation.
    static string Answer(Policy policy, BinaryReader question)
    {
        bool isPlain = question.ReadSingle() != 0, samples = question.ReadSingle() != 0;
        policy.Agent = (int)question.ReadSingle();
        policy.Level = question.ReadSingle();
        for (int i = 0; i < legal.Length; i++) legal[i] = question.ReadSingle() != 0;
        for (int i = 0; i < obs.Length; i++) obs[i] = question.ReadSingle();
        if (isPlain) policy.Act(obs, action, legal);
        else policy.Act(obs, action, legal, !samples);
        return "{\"action\": " + List(action) + ", \"memory\": " + List(policy.Memory) + "}";
    }

    static string Number(double value) => value.ToString("G9", CultureInfo.InvariantCulture);

    static string List(float[] values) => "[" + string.Join(", ", Array.ConvertAll(values, each => Number(each))) + "]";

    // The least of some rounds, since .NET compiles a method again once it has been busy for a while.
    static double SecondsPerDecision(Policy policy)
    {
        double least = double.PositiveInfinity;
        for (var all = Stopwatch.StartNew(); all.Elapsed.TotalSeconds < 0.3;)
        {
            var round = Stopwatch.StartNew();
            int count = 0;
            for (; count == 0 || round.Elapsed.TotalSeconds < 0.01; count++) policy.Act(obs, action, legal);
            least = Math.Min(least, round.Elapsed.TotalSeconds / count);
        }
        return least;
    }

    static void Main()
    {
        var questions = new BinaryReader(File.OpenRead("questions.bin"));
        var episodes = new string[{{episodes}}];
        Policy policy = null;
        for (int episode = 0; episode < episodes.Length; episode++)
        {
            policy = new Policy(episode);
            var steps = new string[{{steps}}];
            for (int step = 0; step < steps.Length; step++) steps[step] = Answer(policy, questions);
            episodes[episode] = "[" + string.Join(", ", steps) + "]";
        }
        string seconds = Number(SecondsPerDecision(policy));
        File.WriteAllText("answers.json", "{\"episodes\": [" + string.Join(", ", episodes) + "], \"seconds\": " + seconds + "}");
    }
}

// Small games on the real ML-Agents package. Each class NAMEScene becomes the build NAME.x86_64. The best return is 1.
using System;
using System.Collections.Generic;
using System.Linq;
using Unity.MLAgents;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.Demonstrations;
using Unity.MLAgents.Policies;
using Unity.MLAgents.Sensors;
using UnityEngine;
using Random = UnityEngine.Random;

// It sees one of three signs, and is paid for naming that.
public class Reader : Agent
{
    public int Sign, Moves, Rounds = 1;

    public static T Spawn<T>(string name, ActionSpec actions, int team = 0, int period = 1, Action<T> equip = null)
        where T : Reader
    {
        var host = new GameObject(name);
        host.SetActive(false);
        var behaviour = host.AddComponent<BehaviorParameters>();
        behaviour.BehaviorName = name;
        behaviour.TeamId = team;
        behaviour.BrainParameters.VectorObservationSize = 3;
        behaviour.BrainParameters.ActionSpec = actions;
        var agent = host.AddComponent<T>();
        var requester = host.AddComponent<DecisionRequester>();
        requester.DecisionPeriod = period;
        requester.TakeActionsBetweenDecisions = false;
        equip?.Invoke(agent);
        host.SetActive(true);
        return agent;
    }

    public static ActionSpec Signs => ActionSpec.MakeDiscrete(3);

    public static string Argument(string flag) =>
        Environment.GetCommandLineArgs().SkipWhile(word => word != flag).Skip(1).FirstOrDefault();

    public override void OnEpisodeBegin()
    {
        Moves = 0;
        Sign = Random.Range(0, 3);
    }

    public override void CollectObservations(VectorSensor sensor) => sensor.AddOneHotObservation(Sign, 3);

    public override void Heuristic(in ActionBuffers actions) => actions.DiscreteActions.Array[0] = Sign;

    public sealed override void OnActionReceived(ActionBuffers actions)
    {
        if (StepCount == 0) return;  // the blank action that follows a reset
        Moves++;
        Play(actions);
        Sign = Random.Range(0, 3);
    }

    protected virtual void Play(ActionBuffers actions)
    {
        if (actions.DiscreteActions[0] == Sign) AddReward(1f / Rounds);
        if (Moves == Rounds) EndEpisode();
    }
}

// Six agents that decide every 1 to 3 steps, with masks. The parameter `prize` scales their returns. The last is cut
// short by MaxStep. `--record FOLDER` plays a script into Script.demo. On step N, `--throw N` throws, and
// `--quit N` says goodbye as the editor does.
public class DoorsScene : MonoBehaviour
{
    void Awake()
    {
        for (var i = 0; i < 6; i++)
        {
            var index = i;
            Reader.Spawn<Opener>("Opener", ActionSpec.MakeDiscrete(4), period: 1 + i % 3, equip: agent =>
            {
                agent.MaxStep = index == 5 ? 12 : 0;
                agent.Rounds = index == 5 ? 5 : 4;
                if (index == 0 && Reader.Argument("--record") is string folder) Record(agent, folder);
            });
        }
    }

    void FixedUpdate()
    {
        var step = Academy.Instance.TotalStepCount.ToString();
        if (Reader.Argument("--throw") == step) throw new IndexOutOfRangeException("No door");
        if (Reader.Argument("--quit") != step) return;
        Academy.Instance.Dispose();
        Environment.Exit(0);
    }

    static void Record(Agent agent, string folder)
    {
        var recorder = agent.gameObject.AddComponent<DemonstrationRecorder>();
        (recorder.Record, recorder.NumStepsToRecord) = (true, 200);
        (recorder.DemonstrationDirectory, recorder.DemonstrationName) = (folder, "Script");
        Time.captureFramerate = 60;
    }
}

public class Opener : Reader
{
    public override void WriteDiscreteActionMask(IDiscreteActionMask mask) => mask.SetActionEnabled(0, Sign + 1, false);

    protected override void Play(ActionBuffers actions)
    {
        var prize = Academy.Instance.EnvironmentParameters.GetWithDefault("prize", 1);
        if (actions.DiscreteActions[0] == Sign + 1) throw new InvalidOperationException("That door is masked");
        if (actions.DiscreteActions[0] == Sign) AddReward(prize / 4);
        Academy.Instance.StatsRecorder.Add("Doors/Tried", 1, StatAggregationMethod.Sum);
        Academy.Instance.StatsRecorder.Add("Doors/Prize", prize);
        if (Moves == Rounds) EndEpisode();
    }
}

// Both kinds of action, and every kind of sensor. Each shows the sign: see `Picture`, and the table's one row.
public class LookoutScene : MonoBehaviour
{
    void Awake()
    {
        for (var i = 0; i < 2; i++)
        {
            Reader.Spawn<Lookout>("Lookout", new ActionSpec(2, new[] { 3, 2 }), equip: agent =>
            {
                agent.gameObject.AddComponent<Picture>().IsCamera = true;
                agent.gameObject.AddComponent<Picture>();
                var table = agent.gameObject.AddComponent<BufferSensorComponent>();
                (table.SensorName, table.ObservableSize, table.MaxNumObservables) = ("Table", 2, 3);
            });
        }
    }
}

public class Lookout : Reader
{
    public override void CollectObservations(VectorSensor sensor)
    {
        base.CollectObservations(sensor);
        GetComponent<BufferSensorComponent>().AppendObservation(new[] { 1f, Sign });
    }

    // The reward spells out what it was sent.
    protected override void Play(ActionBuffers actions)
    {
        var (reals, choices) = (actions.ContinuousActions, actions.DiscreteActions);
        AddReward(reals[0] + 10 * reals[1] + 100 * choices[0] + 1000 * choices[1]);
    }
}

// 4 high and 5 wide. Green is lit in row 1, at the sign's column. As a camera it sends PNGs, and needs graphics.
public class Picture : SensorComponent, ISensor
{
    const int Height = 4, Width = 5;
    public bool IsCamera;

    public override ISensor[] CreateSensors() => new ISensor[] { this };
    public string GetName() => IsCamera ? "Camera" : "Grid";
    public ObservationSpec GetObservationSpec() => ObservationSpec.Visual(3, Height, Width);
    public CompressionSpec GetCompressionSpec() => new CompressionSpec(IsCamera ? SensorCompressionType.PNG : 0);
    void ISensor.Update() { }
    void ISensor.Reset() { }

    public int Write(ObservationWriter writer)
    {
        writer[1, 1, GetComponent<Reader>().Sign] = 1;
        return 3 * Height * Width;
    }

    public byte[] GetCompressedObservation()
    {
        var rows = new byte[Height * (1 + 3 * Width)];  // each begins with its filter, 0
        if (!Environment.GetCommandLineArgs().Contains("-nographics"))
        {
            rows[1 + 3 * Width + 1 + 3 * GetComponent<Reader>().Sign + 1] = 255;
        }
        uint low = 1, high = 0;
        foreach (var value in rows) high = (high + (low = (low + value) % 65521)) % 65521;
        var stored = new byte[] { 0x78, 1, 1, (byte)rows.Length, 0, (byte)~rows.Length, 255 };
        return new byte[] { 137, 80, 78, 71, 13, 10, 26, 10 }
            .Concat(Chunk("IHDR", Word(Width).Concat(Word(Height)).Concat(new byte[] { 8, 2, 0, 0, 0 })))
            .Concat(Chunk("IDAT", stored.Concat(rows).Concat(Word(high << 16 | low))))
            .Concat(Chunk("IEND", new byte[0])).ToArray();
    }

    static IEnumerable<byte> Word(uint value) => BitConverter.GetBytes(value).Reverse();

    static IEnumerable<byte> Chunk(string kind, IEnumerable<byte> data)
    {
        var body = kind.Select(letter => (byte)letter).Concat(data).ToArray();
        var crc = ~0u;
        foreach (var value in body)
        {
            crc ^= value;
            for (var bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
        }
        return Word((uint)body.Length - 4).Concat(body).Concat(Word(~crc));
    }
}

// Two groups. A Scout names its sign and is disabled. Its Runner names two, and only then is the group paid: a half for
// the Scout's answer, and a quarter for each of the Runner's.
public class RelayScene : MonoBehaviour
{
    void Awake()
    {
        for (var i = 0; i < 2; i++) new GameObject("Area").AddComponent<RelayArea>();
    }
}

public class Counted : Reader
{
    public int Right;

    public override void OnEpisodeBegin()
    {
        base.OnEpisodeBegin();
        Right = 0;
    }

    protected override void Play(ActionBuffers actions) => Right += actions.DiscreteActions[0] == Sign ? 1 : 0;
}

public class RelayArea : MonoBehaviour
{
    readonly SimpleMultiAgentGroup group = new SimpleMultiAgentGroup();
    Counted scout, runner;

    void Awake()
    {
        scout = Reader.Spawn<Counted>("Scout", Reader.Signs);
        runner = Reader.Spawn<Counted>("Runner", Reader.Signs);
        group.RegisterAgent(runner);
        Academy.Instance.OnEnvironmentReset += Recall;
        Recall();
    }

    void Recall()
    {
        scout.gameObject.SetActive(true);
        group.RegisterAgent(scout);
    }

    void FixedUpdate()
    {
        if (scout.Moves > 0) scout.gameObject.SetActive(false);
        if (runner.Moves < 2) return;
        group.AddGroupReward(scout.Right / 2f + runner.Right / 4f);
        group.EndGroupEpisode();
        Recall();
    }
}

// Four pairs from two teams. Of each, whoever names more of three signs wins 1, and the other loses 1.
public class DuelScene : MonoBehaviour
{
    Counted[][] pairs;

    void Awake() => pairs = Enumerable.Range(0, 4)
        .Select(_ => new[] { 0, 1 }.Select(team => Reader.Spawn<Counted>("Fencer", Reader.Signs, team)).ToArray()).ToArray();

    void FixedUpdate()
    {
        foreach (var pair in pairs.Where(each => each[0].Moves == 3))
        {
            var lead = Math.Sign(pair[0].Right - pair[1].Right);
            pair[0].AddReward(lead);
            pair[1].AddReward(-lead);
            Array.ForEach(pair, agent => agent.EndEpisode());
        }
    }
}

// 64 agents, with episodes of 16 moves.
public class CrowdScene : MonoBehaviour
{
    void Awake()
    {
        for (var i = 0; i < 64; i++) Reader.Spawn<Reader>("Reader", Reader.Signs, equip: agent => agent.Rounds = 16);
    }
}

// Two agents. 300 steps after each reset come three more, and one of another behaviour.
public class LateScene : MonoBehaviour
{
    readonly List<Reader> late = new List<Reader>();

    void Awake()
    {
        for (var i = 0; i < 2; i++) Reader.Spawn<Reader>("Early", Reader.Signs);
        Academy.Instance.OnEnvironmentReset += () => late.ForEach(agent => agent.gameObject.SetActive(false));
    }

    void FixedUpdate()
    {
        if (Academy.Instance.StepCount != 300) return;
        for (var i = 0; i < 3; i++) late.Add(Reader.Spawn<Reader>("Early", Reader.Signs));
        late.Add(Reader.Spawn<Reader>("Boss", ActionSpec.MakeDiscrete(5)));
    }
}

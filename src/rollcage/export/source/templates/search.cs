public const int Simulations = {{simulations}};  // at full strength
public const int Players = {{players}};
const int FirstAction = {{first_action}};
static readonly bool HasDice = {{has_dice}};

public interface IRules<in TGame>
{
    void CopyFrom(TGame other);  // its position, without any dice that are yet to be rolled
    int Mover();                 // -1 once the match is over, or else {{movers}}
    void Observe(float[] obs);   // fill in all that the mover sees
    void Legal(bool[] mask);     // a flag for each option
    void Play(int action);
    void Scores(float[] scores);  // each agent's rewards so far
}

// Values are by agent.
sealed class Move
{
    public double Prior;  // negative if it is illegal
    public double Sum;
    public int Visits;
    public Node Child;
    public bool IsExact;  // its every outcome is known
    public readonly double[] Exact = new double[Players];
}

sealed class Node
{
    public int Mover, Count, LegalMoves;
    public Node Sibling;   // with dice, another outcome of the same move
    public double Key;     // which tells those apart
    public bool IsProved;  // its best move is known
    public readonly double[] Values = new double[Players];  // the network's, until then
    public readonly Move[] Moves = Many<Move>(MaskSize);

    // PUCT.
    public int Select()
    {
        double weight = {{exploration}} * Math.Sqrt(Count + 1), highest = double.NegativeInfinity;
        int best = 0;
        for (int option = 0; option < MaskSize; option++)
        {
            Move move = Moves[option];
            double mean = move.Visits > 0 ? move.Sum / move.Visits : Values[Mover] - {{untried_penalty}};
            double score = mean + weight * move.Prior / (move.Visits + 1);
            if (move.Prior >= 0 && score > highest)
            {
                best = option;
                highest = score;
            }
        }
        return best;
    }

    // Once a move has become exact. Returns whether that settles the position.
    public bool Prove()
    {
        Move best = null;
        int known = 0;
        foreach (Move move in Moves)
        {
            if (!move.IsExact) continue;
            known++;
            if (best == null || move.Exact[Mover] > best.Exact[Mover]) best = move;
        }
        IsProved = best != null && (known == LegalMoves || best.Exact[Mover] >= {{highest}});
        if (IsProved) Array.Copy(best.Exact, Values, Players);
        return IsProved;
    }
}

sealed class Step
{
    public Node Node;
    public Move Move;
    public readonly double[] Rewards = new double[Players];
}

// Monte Carlo tree search, in which each agent seeks its own return. Only its constructor allocates.
public sealed class Search<TGame> where TGame : class, IRules<TGame>
{
    readonly {{name}} policy;
    readonly TGame spare;
    readonly Node[] nodes = Many<Node>(Simulations + 1);
    readonly Step[] path = Many<Step>(Simulations + 1);
    readonly bool[] legal = new bool[MaskSize];
    readonly float[] before = new float[Players], after = new float[Players];
    readonly double[] values = new double[Players];
    TGame game;
    int left, used;  // simulations, and nodes

    public Search({{name}} policy, TGame spare)
    {
        this.policy = policy;
        this.spare = spare;
    }

    public void Start(TGame position)
    {
        Require(position != spare, "The search plays in its spare game, so that can't be the one to move in.");
        Require(position.Mover() >= 0, "The match is over, so there is no move to search for.");
        game = position;
        left = (int)(Math.Pow(Simulations + 1, policy.strength) + 0.5) - 1;
        used = 0;
        policy.Read(game, legal);
        Evaluate(game.Mover());
    }

    // True once the search has finished.
    public bool Advance(int simulations)
    {
        Require(game != null, "Call Start first.");
        for (; ; left--)
        {
            bool isDone = left == 0 || nodes[0].IsProved || nodes[0].LegalMoves == 1;
            if (isDone || simulations-- <= 0) return isDone;
            Simulate();
        }
    }

    // It finishes the search first. A weaker level sometimes takes the next best move.
    public int Action(bool deterministic = Deterministic)
    {
        Advance(Simulations);
        Node root = nodes[0];
        double highest = double.NegativeInfinity, second = highest;
        int best = 0, nextBest = 0;
        for (int option = 0; option < MaskSize; option++)
        {
            Move move = root.Moves[option];
            if (move.Prior < 0) continue;
            bool isWorse = root.IsProved
                ? !move.IsExact || move.Exact[root.Mover] < root.Values[root.Mover]
                : move.IsExact && move.Exact[root.Mover] <= {{lowest}};
            double score = Math.Log(move.Visits + move.Prior + 1e-9) - (isWorse ? 100 : 0);
            if (!deterministic) score -= Math.Log(-Math.Log(policy.Uniform()));
            if (score > highest)
            {
                nextBest = best;
                second = highest;
                best = option;
                highest = score;
            }
            else if (score > second)
            {
                nextBest = option;
                second = score;
            }
        }
        double weakness = 1 - policy.strength;
        bool slipsUp = policy.Uniform() < {{most_slips}} * weakness * weakness * (1 - 1.0 / root.LegalMoves);
        return FirstAction + (slipsUp ? nextBest : best);
    }

    // Goes down to a new position or an ending, and backs up what that is worth.
    void Simulate()
    {
        Node node = nodes[0];
        spare.CopyFrom(game);
        for (int depth = 1; ; depth++)
        {
            Step step = path[depth - 1];
            int option = node.Select();
            Move move = step.Move = node.Moves[option];
            step.Node = node;
            spare.Scores(before);
            spare.Play(FirstAction + option);
            spare.Scores(after);
            for (int i = 0; i < Players; i++) step.Rewards[i] = after[i] - before[i];
            int mover = spare.Mover();
            if (mover < 0)
            {
                BackUp(depth, null);
                return;
            }
            if (HasDice || move.Child == null) policy.Read(spare, legal);
            double key = HasDice ? Checksum(policy.obs) + mover / 1024.0 + Checksum(policy.mask) / 3 : 0;
            node = move.Child;
            while (node != null && node.Key != key) node = node.Sibling;
            if (node == null)
            {
                node = Evaluate(mover);
                node.Key = key;
                node.Sibling = move.Child;
                move.Child = node;
            }
            else if (!node.IsProved)
            {
                continue;
            }
            BackUp(depth, node);
            return;
        }
    }

    // `leaf` is null at an ending.
    void BackUp(int depth, Node leaf)
    {
        bool isExact = leaf != null ? leaf.IsProved : !HasDice;
        Array.Clear(values, 0, Players);
        while (depth-- > 0)
        {
            Node node = path[depth].Node;
            Move move = path[depth].Move;
            for (int i = 0; i < Players; i++)
            {
                double later = leaf != null ? leaf.Values[i] : values[i];
                move.Exact[i] = values[i] = path[depth].Rewards[i] + (i == node.Mover ? {{gamma}} : 1) * later;
            }
            node.Count++;
            move.Visits++;
            move.Sum = isExact ? values[node.Mover] * move.Visits : move.Sum + values[node.Mover];
            move.IsExact = isExact;
            isExact = isExact && node.Prove();
            leaf = isExact ? node : null;
        }
    }

    // The node of the position that has just been read.
    Node Evaluate(int mover)
    {
        float[] mask = policy.mask, evaluation = policy.evaluation;
        policy.agent[0] = mover;
        policy.level[0] = 1;
        Array.Clear(policy.noise, 0, policy.noise.Length);
        Array.Clear(policy.slips, 0, policy.slips.Length);
        policy.Decide();
        double highest = double.NegativeInfinity, total = 0;
        for (int option = 0; option < MaskSize; option++)
        {
            if (mask[option] > 0) highest = Math.Max(highest, evaluation[option]);
        }
        for (int option = 0; option < MaskSize; option++)
        {
            if (mask[option] > 0) total += Math.Exp(evaluation[option] - highest);
        }
        Node node = nodes[used++];
        node.Mover = mover;
        node.Count = node.LegalMoves = 0;
        node.IsProved = false;
        for (int option = 0; option < MaskSize; option++)
        {
            Move move = node.Moves[option];
            move.Prior = mask[option] > 0 ? Math.Exp(evaluation[option] - highest) / total : -1;
            move.Sum = move.Visits = 0;
            move.Child = null;
            move.IsExact = false;
            node.LegalMoves += (int)mask[option];
        }
        // The network gives the mover's first.
        for (int i = 0; i < Players; i++) node.Values[(mover + i) % Players] = evaluation[MaskSize + i];
        return node;
    }
}

// With dice, each move is tried until it turns out as recorded.
public static string CheckRules<TGame>(Func<TGame> newGame) where TGame : class, IRules<TGame>
{
    var reader = new {{name}}(0);
    TGame game = newGame();
    string played = "";
    for (int row = 0; row < Recorded.Length; row++)
    {
        int option = (int)Recorded[row][0];
        played = option < 0 ? "" : played + (played == "" ? "" : ", ") + (FirstAction + option);
        TGame next;
        string problem;
        int tries = HasDice || option < 0 ? 10000 : 1;
        do
        {
            next = newGame();
            if (option >= 0)
            {
                next.CopyFrom(game);
                next.Play(FirstAction + option);
                if (reader.Difference(game, Recorded[row - 1]) != "")
                {
                    return "After the moves [" + played + "], a move in a copy changed the original";
                }
            }
            problem = reader.Difference(next, Recorded[row]);
        } while (problem != "" && --tries > 0);
        if (problem != "") return "After the moves [" + played + "], " + problem + " isn't as in training";
        game = next;
    }
    return "";
}

// The name of the first method that differs.
string Difference<TGame>(TGame game, double[] recorded) where TGame : IRules<TGame>
{
    if (game.Mover() != (int)recorded[1]) return "Mover";
    var scores = new float[Players];
    game.Scores(scores);
    for (int i = 0; i < Players; i++)
    {
        if (Math.Abs(scores[i] - recorded[4 + i]) > 1e-4 * (1 + Math.Abs(recorded[4 + i]))) return "Scores";
    }
    if (recorded[1] < 0) return "";
    var legal = new bool[MaskSize];
    game.Legal(legal);
    if (Array.IndexOf(legal, true) < 0) return "Legal";
    Read(game, legal);
    if (Checksum(mask) != recorded[2]) return "Legal";
    return Checksum(obs) != recorded[3] ? "Observe" : "";
}

void Read<TGame>(TGame game, bool[] legal) where TGame : IRules<TGame>
{
    Array.Clear(obs, 0, ObservationSize);
    Array.Clear(legal, 0, MaskSize);
    game.Observe(obs);
    game.Legal(legal);
    ReadMask(legal);
}

static double Checksum(float[] values)
{
    double sum = 0;
    int weight = 1;
    foreach (float value in values)
    {
        weight = weight * 75 % 65537;
        sum += Math.Floor(value * 256.0 + 0.5) * weight;
    }
    return sum;
}

static T[] Many<T>(int count) where T : new()
{
    var items = new T[count];
    for (int i = 0; i < count; i++) items[i] = new T();
    return items;
}

// Each has an option, or -1 to begin a match. Then come the next mover, checksums of its mask and observation, and scores.
static readonly double[][] Recorded = {
    {{moves}}
};

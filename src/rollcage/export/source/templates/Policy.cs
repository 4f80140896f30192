// {{title}}
//
// It is C# 9 for .NET Standard 2.1, with no dependency. A decision allocates nothing.
//
//     var policy = new Rollcage.{{name}}();  // one for each agent; a seed makes its samples repeat
//     var obs = new float[Rollcage.{{name}}.ObservationSize];
//     var action = new float[Rollcage.{{name}}.ActionSize];
//
//     policy.Reset();  // at the start of every episode
//     policy.Act(obs, action{{example_mask}});
//
// Act also takes a mask, and `deterministic`: true for the likeliest action, and false for a sample.
// Level sets its difficulty, from 0, a beginner, to 1, full strength.
// Lists of lists are flat, with the last index changing fastest. What Act refuses, it throws.
//
{{search_usage}}
{{description}}

using System;

namespace Rollcage
{
    // One agent. Different agents can act on different threads.
    public sealed class {{name}}
    {
        public const bool Deterministic = {{deterministic}};
        public const int ObservationSize = {{obs_size}};
        public const int ActionSize = {{action_size}};
        public const int MaskSize = {{mask_size}};
        public const int MaxItems = {{capacity}};
        public static readonly string[] ActionNames = { {{action_names}} };  // by option, if the game has any
        static readonly int[] Options = { {{options}} };  // of each choice, in a mask's order

        readonly float[] memory = new float[{{memory_size}}];
        float strength = 1;
        uint random;

        // Room to work in.
        readonly float[] obs = new float[ObservationSize];
        readonly float[] agent = new float[1];
        readonly float[] mask = new float[MaskSize];
        readonly float[] noise = new float[{{noise_size}}];
        readonly float[] level = new float[1];
        readonly float[] slips = new float[{{slip_size}}];
        readonly float[] action = new float[ActionSize];
        {{scratch}}

        public {{name}}() : this(Guid.NewGuid().GetHashCode()) { }

        public {{name}}(int seed) => random = unchecked((uint)seed);

        public int Agent { get; set; } = -1;

        public float[] Memory => memory;

        public float Level
        {
            get => strength;
            set
            {
                Require(value >= 0 && value <= 1, "A level runs from 0, a beginner, to 1, full strength.");
                strength = value;
            }
        }

        public void Reset() => Array.Clear(memory, 0, memory.Length);

        public void Act(float[] observation, float[] chosen, bool[] legal = null, bool deterministic = Deterministic)
        {
            Require(observation.Length == ObservationSize, "The observation must have {{obs_size}} numbers.");
            Require(chosen.Length == ActionSize, "The action needs an array of {{action_size}} numbers.");
            for (int i = 0; i < ObservationSize; i++)
            {
                Require(observation[i] - observation[i] == 0, "The observation has a NaN or an infinity.");
                obs[i] = observation[i];
            }
            {{refusals}}
            ReadMask(legal);
            agent[0] = Agent;
            level[0] = strength;
            for (int i = 0; i < noise.Length; i++) noise[i] = deterministic ? 0 : Uniform();
            for (int i = 0; i < slips.Length; i++) slips[i] = strength < 1 ? Uniform() : 0;
            Decide();
            for (int i = 0; i < ActionSize; i++) chosen[i] = action[i];
        }

        {{text}}
        {{search}}
        void ReadMask(bool[] legal)
        {
            Require(legal == null || legal.Length == MaskSize, "The mask must have {{mask_size}} flags, one for each option.");
            int at = 0;
            foreach (int count in Options)
            {
                float allowed = 0;
                for (int end = at + count; at < end; at++)
                {
                    mask[at] = legal == null || legal[at] ? 1 : 0;
                    allowed += mask[at];
                }
                Require(allowed > 0, "The mask allows no option of some choice. Allow at least one, such as a pass.");
            }
        }

        // SplitMix32, as a number strictly between 0 and 1.
        float Uniform()
        {
            unchecked
            {
                uint bits = random += 0x9e3779b9;
                bits = (bits ^ (bits >> 16)) * 0x21f0aaad;
                bits = (bits ^ (bits >> 15)) * 0x735a2d97;
                bits ^= bits >> 15;
                return ((int)(bits >> 9) + 0.5f) / 8388608f;
            }
        }

        static void Require(bool holds, string problem)
        {
            if (!holds) throw new ArgumentException(problem);
        }

        static float Maximum(float a, float b) => a > b ? a : b;
        static float Minimum(float a, float b) => a < b ? a : b;
        static float Sign(float x) => x > 0 ? 1 : x < 0 ? -1 : 0;
        static float Relu(float x) => x > 0 ? x : 0;
        static float Tanh(float x) => 1 - 2 / (MathF.Exp(2 * x) + 1); // Mono's own is slower

        enum Activation { None, relu, tanh }

        // y = activation(x * weights + bias), with the old y in the sum if it `adds`.
        // A layer is [outputs / 4][1 + inputs][4]: the bias, and then the weights.
        static void Dense(
            float[] y, int yAt, float[] x, int xAt, float[] layer, int inputs, int outputs, bool adds, Activation activation)
        {
            int at = 0;
            for (int j = yAt; j < yAt + outputs; j += 4)
            {
                float a = layer[at], b = layer[at + 1], c = layer[at + 2], d = layer[at + 3];
                at += 4;
                for (int i = xAt, end = xAt + inputs; i < end; i++, at += 4)
                {
                    float value = x[i];
                    a += value * layer[at];
                    b += value * layer[at + 1];
                    c += value * layer[at + 2];
                    d += value * layer[at + 3];
                }
                y[j] = adds ? y[j] + a : a;
                y[j + 1] = adds ? y[j + 1] + b : b;
                y[j + 2] = adds ? y[j + 2] + c : c;
                y[j + 3] = adds ? y[j + 3] + d : d;
            }
            for (int j = yAt; j < yAt + outputs && activation != Activation.None; j++)
            {
                y[j] = activation == Activation.relu ? Relu(y[j]) : Tanh(y[j]);
            }
        }

        void Decide()
        {
            {{statements}}
        }

        {{constants}}
    }
}

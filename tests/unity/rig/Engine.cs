// Stands in for UnityEngine.CoreModule.dll, so that the real ML-Agents package runs without Unity. It has a player's
// loop, and the types and methods that the package and our scenes reach, under Unity's signatures.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;

namespace UnityEngine
{
    static class Loop
    {
        internal static readonly List<Component> Active = new List<Component>();

        // The first argument names the script that fills the scene.
        static void Main(string[] words)
        {
            new GameObject("Root").AddComponent(Type.GetType(words[0], true));
            while (Application.IsRunning)
            {
                Tell("FixedUpdate");
                Tell("Update");
                if (Time.captureFramerate == 0) Thread.Sleep(TimeSpan.FromSeconds(0.02 / Time.timeScale));
            }
            Application.AnnounceQuitting();
            Tell("OnDisable");
            Tell("OnDestroy");
        }

        static void Tell(string message)
        {
            foreach (var script in Active.ToArray())
            {
                if (script.gameObject.activeSelf) script.Receive(message);
            }
        }
    }

    public class Object
    {
        public string name { get; set; }
        public HideFlags hideFlags { get; set; }
        public static void Destroy(Object doomed) => (doomed as GameObject)?.SetActive(false);
        public static void DestroyImmediate(Object doomed) => Destroy(doomed);
        public static void DontDestroyOnLoad(Object kept) { }
        public static implicit operator bool(Object some) => !(some is null);
        public static bool operator ==(Object one, Object other) => ReferenceEquals(one, other);
        public static bool operator !=(Object one, Object other) => !(one == other);
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class GameObject : Object
    {
        readonly List<Component> scripts = new List<Component>();

        public GameObject(string name) => this.name = name;
        public bool activeSelf { get; private set; } = true;
        public T[] GetComponents<T>() => scripts.OfType<T>().ToArray();
        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type kind)
        {
            var script = (Component)Activator.CreateInstance(kind, true);
            script.gameObject = this;
            scripts.Add(script);
            if (activeSelf) script.Activate();
            return script;
        }

        public void SetActive(bool isActive)
        {
            if (isActive == activeSelf) return;
            activeSelf = isActive;
            foreach (var script in scripts.ToArray())
            {
                if (isActive) script.Activate();
                else script.Receive("OnDisable");
            }
        }
    }

    public class Component : Object
    {
        readonly Dictionary<string, Action> methods = new Dictionary<string, Action>();

        public GameObject gameObject { get; internal set; }
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponents<T>();

        internal void Activate()
        {
            if (!Loop.Active.Contains(this))
            {
                Receive("Awake");
                Loop.Active.Add(this);  // after any Academy that it has woken, which so steps first
            }
            Receive("OnEnable");
        }

        // As Unity does, it logs a script's exception and plays on.
        internal void Receive(string message)
        {
            if (!methods.TryGetValue(message, out var method)) methods[message] = method = Find(GetType(), message);
            try
            {
                method?.Invoke();
            }
            catch (Exception error)
            {
                Debug.Log($"{error.GetType().Name}: {error.Message}\n{error.StackTrace}");
            }
        }

        Action Find(Type kind, string message)
        {
            if (kind == null) return null;
            var method = kind.GetMethod(message, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            return method == null ? Find(kind.BaseType, message) : (Action)method.CreateDelegate(typeof(Action), this);
        }
    }

    public static class Application
    {
        internal static bool IsRunning = true;

        public static event Action quitting;
        public static int targetFrameRate { get; set; }
        public static bool isEditor => false;
        public static string unityVersion => "6000.0";
        public static string dataPath => Path.GetTempPath();
        public static void Quit() => IsRunning = false;
        public static void Quit(int status) => IsRunning = false;
        internal static void AnnounceQuitting() => quitting?.Invoke();
    }

    public static class Debug
    {
        public static void Log(object text) => Console.WriteLine(text);
        public static void LogWarning(object text) => Console.WriteLine(text);
        public static void LogError(object text) => Console.WriteLine(text);
        public static void LogWarningFormat(string format, params object[] parts) => Console.WriteLine(format, parts);
        public static void Assert(bool holds) => AssertFormat(holds, "An assertion failed");
        public static void Assert(bool holds, string text) => AssertFormat(holds, "{0}", text);

        public static void AssertFormat(bool holds, string format, params object[] parts)
        {
            if (!holds) Console.WriteLine(format, parts);
        }
    }

    public static class Random
    {
        static System.Random generator = new System.Random(1);

        public static void InitState(int seed) => generator = new System.Random(seed);
        public static int Range(int first, int end) => generator.Next(first, end);
    }

    public struct Mathf
    {
        public static int Min(int a, int b) => a < b ? a : b;
        public static int Max(int a, int b) => a > b ? a : b;
        public static float Min(float a, float b) => a < b ? a : b;
        public static float Max(float a, float b) => a > b ? a : b;
        public static float Clamp(float x, float low, float high) => Max(low, Min(x, high));
    }

    public static class Time
    {
        public static int captureFramerate { get; set; }
        public static float timeScale { get; set; } = 1;
    }

    // The package only names these.
    public class Behaviour : Component { }
    public class MonoBehaviour : Behaviour { }
    public class ScriptableObject : Object { }
    public enum HideFlags { None }
    public struct Vector2 { public float x, y; }
    public struct Vector3 { public float x, y, z; }
    public struct Quaternion { public float x, y, z, w; }
    public interface ISerializationCallbackReceiver { void OnBeforeSerialize(); void OnAfterDeserialize(); }
    public static class Screen { public static void SetResolution(int width, int height, bool isFull) { } }
    public static class QualitySettings { public static void SetQualityLevel(int level, bool isThorough) { } }
    public class SerializeField : Attribute { }
    public class HideInInspector : Attribute { }
    public class RequireComponent : Attribute { public RequireComponent(Type kind) { } }
    public class HelpURLAttribute : Attribute { public HelpURLAttribute(string address) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int place) { } }

    public class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string entry) { }
        public AddComponentMenu(string entry, int place) { }
    }

    namespace Assertions
    {
        public static class Assert
        {
            public static void IsTrue(bool holds) => Debug.Assert(holds);
            public static void IsTrue(bool holds, string text) => Debug.Assert(holds, text);
        }
    }

    namespace Profiling
    {
        public static class Profiler { public static void BeginSample(string label) { } public static void EndSample() { } }

        public class CustomSampler
        {
            public static CustomSampler Create(string label, bool onGpu) => new CustomSampler();
            public void Begin() { }
            public void End() { }
        }
    }

    namespace SceneManagement
    {
        public struct Scene { public string name => "Rig"; }
        public static class SceneManager { public static Scene GetActiveScene() => default; }
    }

    namespace Scripting.APIUpdating
    {
        public class MovedFromAttribute : Attribute { public MovedFromAttribute(string earlier) { } }
    }
}

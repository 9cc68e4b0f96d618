// As much of the shapes of Unity and Godot as the samples use, so that a change to Thorp cannot leave them behind.
// Nothing here runs.
#nullable disable
#pragma warning disable CS0626, CS0824

namespace UnityEngine
{
    public enum PrimitiveType { Capsule, Cube }
    public enum EventType { MouseDown }
    public struct Vector2 { public float x, y; }
    public struct Vector3 { public float x, y, z; public extern Vector3(float x, float y, float z); }
    public struct Ray { public Vector3 origin, direction; public extern Vector3 GetPoint(float distance); }
    public class Object { public static extern void Destroy(Object obj); }
    public class Transform { public Vector3 position, localScale; public extern void LookAt(Vector3 point); }
    public class MonoBehaviour : Object { }
    public class Camera { public static Camera main; public Transform transform; public extern Ray ScreenPointToRay(Vector3 pos); }
    public class Event { public static Event current; public EventType type; public Vector2 mousePosition; }
    public class Time { public static float deltaTime; }
    public class Screen { public static int height; }
    public class GUILayout { public static extern void Label(string text); }

    public class GameObject : Object
    {
        public Transform transform;
        public static extern GameObject CreatePrimitive(PrimitiveType type);
        public extern void SetActive(bool value);
    }
}

namespace Godot
{
    public struct Color { }
    public class Colors { public static Color White, DarkGreen, Brown; }
    public class InputEvent { }
    public class InputEventMouseButton : InputEvent { public bool Pressed; }
    public class CanvasItem : Node { public bool Visible; public int ZIndex; public extern Vector2 GetLocalMousePosition(); }
    public class Node2D : CanvasItem { }
    public class Label : CanvasItem { public string Text; }
    public class ColorRect : CanvasItem { public Vector2 Position, Size; public Color Color; }

    public struct Vector2
    {
        public float X, Y;
        public extern Vector2(float x, float y);
        public static extern Vector2 operator *(Vector2 vec, float scale);
        public static extern Vector2 operator /(Vector2 vec, float divisor);
        public static extern Vector2 operator -(Vector2 left, Vector2 right);
    }

    public class Node
    {
        public extern void AddChild(Node node);
        public extern void QueueFree();
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }
        public virtual void _Input(InputEvent @event) { }
        public virtual void _ExitTree() { }
    }
}

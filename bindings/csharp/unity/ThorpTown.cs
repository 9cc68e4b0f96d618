// The stock town in Unity: put this on an empty object in a 3D scene. Click a citizen for its why.
// Thorp's tests compile it against stand-ins for Unity's classes; it has not been run in Unity.
#nullable disable
using Thorp;
using UnityEngine;

public sealed class ThorpTown : MonoBehaviour
{
    private Runner<GameObject> runner;
    private string why = "";

    public void Start()
    {
        using var rules = Rules.Stock();
        runner = new Runner<GameObject>(new World(rules), Show, Place, Destroy);
        Area map = runner.World.Bounds;
        Camera.main.transform.position = new Vector3(map.Width / 2f, 40, -map.Height / 2f - 20);
        Camera.main.transform.LookAt(new Vector3(map.Width / 2f, 0, -map.Height / 2f));
    }

    public void Update() => runner.Update(Time.deltaTime);

    public void OnGUI()
    {
        if (Event.current.type == EventType.MouseDown)
        {
            Vector2 mouse = Event.current.mousePosition;
            Ray ray = Camera.main.ScreenPointToRay(new Vector3(mouse.x, Screen.height - mouse.y, 0));
            Vector3 ground = ray.GetPoint(-ray.origin.y / ray.direction.y);
            why = runner.Why(ground.x, -ground.z);
        }
        GUILayout.Label(why);
    }

    public void OnDestroy()
    {
        runner.Dispose();
        runner.World.Dispose();
    }

    private static GameObject Show(Entity entity)
    {
        GameObject view = GameObject.CreatePrimitive(entity.Kind == EntityKind.Creature ? PrimitiveType.Capsule : PrimitiveType.Cube);
        view.transform.localScale = new Vector3(entity.Area.Width * 0.8f, 0.8f, entity.Area.Height * 0.8f);
        return view;
    }

    private static void Place(GameObject view, float x, float y, Entity entity)
    {
        view.transform.position = new Vector3(x, 0, -y);
        view.SetActive(entity.Inside.IsNone);
    }
}

// The stock town in Godot 4 (.NET): attach this to a Node2D. Click a citizen for its why.
// Thorp's tests compile it against stand-ins for Godot's classes; it has not been run in Godot.
#nullable disable
using Godot;
using Thorp;

public partial class ThorpTown : Node2D
{
    private const float CellSize = 6;

    private Runner<ColorRect> runner;
    private Label why;

    public override void _Ready()
    {
        using var rules = Rules.Stock();
        runner = new Runner<ColorRect>(new World(rules), ShowEntity, Place, view => view.QueueFree());
        AddChild(why = new Label { ZIndex = 1 });
    }

    public override void _Process(double delta) => runner.Update(delta);

    public override void _Input(InputEvent @event)
    {
        if (@event is InputEventMouseButton { Pressed: true })
        {
            Vector2 cell = GetLocalMousePosition() / CellSize;
            why.Text = runner.Why(cell.X, cell.Y);
        }
    }

    public override void _ExitTree()
    {
        runner.Dispose();
        runner.World.Dispose();
    }

    private ColorRect ShowEntity(Entity entity)
    {
        var view = new ColorRect
        {
            Size = new Vector2(entity.Area.Width, entity.Area.Height) * CellSize,
            Color = entity.Kind == EntityKind.Creature ? Colors.White : entity.Kind == EntityKind.Plant ? Colors.DarkGreen : Colors.Brown,
        };
        AddChild(view);
        return view;
    }

    private static void Place(ColorRect view, float x, float y, Entity entity)
    {
        view.Position = new Vector2(x, y) * CellSize - view.Size / 2;
        view.Visible = entity.Inside.IsNone;
    }
}

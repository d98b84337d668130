program SearchTree;
type Tree = ^Node;
     Node = record key: Longint; left, right: Tree end;
var root: Tree;
    i: Longint;

function Inserted(t: Tree; key: Longint): Tree;
begin
  if t = nil then
  begin
    New(t); t^.key := key; t^.left := nil; t^.right := nil
  end
  else if key < t^.key then t^.left := Inserted(t^.left, key)
  else t^.right := Inserted(t^.right, key);
  Inserted := t
end;

function Height(t: Tree): Integer;
var l, r: Integer;
begin
  if t = nil then Height := 0
  else
  begin
    l := Height(t^.left); r := Height(t^.right);
    if l > r then Height := l + 1 else Height := r + 1
  end
end;

begin
  root := nil;
  for i := 1 to 60000 do root := Inserted(root, i * 7919 mod 100003);
  Writeln(Height(root))
end.

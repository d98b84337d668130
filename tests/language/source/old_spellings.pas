(* No heading, { and comments do not nest. *)
VAR a: ARRAY(.1..2.) OF INTEGER; { Nor (* does { this one. }
BEGIN
  A(.2.) := 5;;
  wRiTeLn(a[2]) ;
END. Whatever follows is ignored: ' { (*
--- output
5

-- A range's bounds are part of its meaning, so a definition may not come back to itself through one.
Precis Own_Range;
    Definition Width: Z = 1;
    Definition Flip: Z = if (There exists s: Str(1..Width) such that |s| = 1) then 0 else 1;
    -- rejects E0206: Definition Flip: Z = if (There exists s: Str(1..Flip) such that |s| = 1) then 0 else 1;
    Implicit Definition Pick: Z is Pick = (if (There exists s: Str(1..Width) such that |s| = 1) then 0 else 1);
    -- rejects E0206: Implicit Definition Pick: Z is Pick = (if (There exists s: Str(1..Pick) such that |s| = 1) then 0 else 1);
end Own_Range;

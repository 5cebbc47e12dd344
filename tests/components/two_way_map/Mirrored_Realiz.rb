-- Zero stands for no partner.
Realization Mirrored_Realiz for Pairing_Template;
    Definition Mirrors(F, G: Z -> Z): B =
        For all k: Z, 1 <= k <= Size implies 0 <= F(k) <= Size and (F(k) > 0 implies G(F(k)) = k);

    Type Pairing is represented by Record Right, Left: Array 0..Size of Integer; end;
        convention Mirrors(P.Right, P.Left) and Mirrors(P.Left, P.Right);
        correspondence Conc.P = lambda (a, b: Z).(1 <= a <= Size and 0 < b and P.Right(a) = b);
    end;

    Procedure Pair(evaluates X, Y: Integer; updates P: Pairing);
        P.Left[P.Right[X]] := 0; -- breaks convention:
        P.Right[P.Left[Y]] := 0;
        P.Right[X] := Y;
        P.Left[Y] := X;
    end Pair;

    Procedure Left_Of(evaluates Y: Integer; restores P: Pairing): Integer;
        Left_Of := P.Left[Y]; -- breaks ensures: Left_Of := P.Right[Y];
    end Left_Of;
end Mirrored_Realiz;

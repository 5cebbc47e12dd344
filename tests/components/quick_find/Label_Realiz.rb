Realization Label_Realiz for Partition_Template;
    Type Partition is represented by Record Label: Array 1..Size of Integer; end;
        correspondence For all x, y: Z,
            Conc.P(x, y) = (1 <= x <= Size and 1 <= y <= Size and P.Label(x) = P.Label(y));
        initialization
            Var K: Integer;

            While K < Size
                maintaining 0 <= K <= Size and (For all x: Z, 1 <= x <= K implies P.Label(x) = x);
                decreasing Size - K;
            do
                K := K + 1;
                P.Label[K] := K;
            end;
        end;
    end;

    Procedure Join(evaluates I, J: Integer; updates P: Partition);
        Var Old, New, K: Integer;

        Old := P.Label[I];
        New := P.Label[J]; -- breaks ensures: New := J;
        While K < Size
            maintaining 0 <= K <= Size and (For all x: Z, 1 <= x <= Size implies
                P.Label(x) = (if x <= K and #P.Label(x) = Old then New else #P.Label(x)));
            decreasing Size - K;
        do
            K := K + 1;
            If P.Label[K] = Old then -- breaks invariant: If P.Label[K] = P.Label[I] then
                P.Label[K] := New;
            end;
        end;
    end Join;

    Procedure Are_Joined(evaluates I, J: Integer; restores P: Partition): Boolean;
        Are_Joined := P.Label[I] = P.Label[J];
    end Are_Joined;
end Label_Realiz;

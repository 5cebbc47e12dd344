Realization Bit_Realiz for Small_Set_Template;
    Type Small_Set is represented by Record Is_Out: Array 0..Bound - 1 of Boolean; end;
        correspondence Conc.S = {k: Z | 0 <= k < Bound and not S.Is_Out(k)};
    end;

    Procedure Include(evaluates K: Integer; updates S: Small_Set);
        S.Is_Out[K] := False();
    end Include;

    Procedure Subtract(updates S: Small_Set; restores T: Small_Set);
        Var K: Integer;

        While K < Bound
            maintaining 0 <= K <= Bound and (For all k: Z, 0 <= k < Bound implies
                S.Is_Out(k) = (#S.Is_Out(k) or (k < K and not T.Is_Out(k))));
            decreasing Bound - K;
        do
            S.Is_Out[K] := S.Is_Out[K] or not T.Is_Out[K];
                -- breaks invariant: S.Is_Out[K] := not T.Is_Out[K];
            K := K + 1;
        end;
    end Subtract;

    Procedure Size(restores S: Small_Set): Integer;
        Var K: Integer;

        While K < Bound
            maintaining 0 <= Size <= K <= Bound and Size = ||{k: Z | 0 <= k < K and not S.Is_Out(k)}||;
            decreasing Bound - K;
        do
            If not S.Is_Out[K] then -- breaks invariant: If S.Is_Out[K] then
                Size := Size + 1;
            end;
            K := K + 1;
        end;
    end Size;
end Bit_Realiz;

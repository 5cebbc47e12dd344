-- Directed graphs, finite or not, each given by the relation that holds along its edges.
Precis Graph_Theory;
    Definition Graph(V: SSet): SSet = V * V -> B;

    -- A walk of exactly n edges leads from u to v.
    Inductive Definition Has_Walk(G: Graph(V: SSet), u, v: V, n: N): B is
        (i.) Has_Walk(G, u, v, 0) iff u = v;
        (ii.) Has_Walk(G, u, v, n + 1) iff
            There exists w: V such that Has_Walk(G, u, w, n) and G(w, v);
    Definition Is_Reachable(G: Graph(V: SSet), u, v: V): B =
        There exists n: N such that Has_Walk(G, u, v, n);
    Definition Is_Acyclic(G: Graph(V: SSet)): B =
        For all u, v: V, G(u, v) implies not Is_Reachable(G, v, u);
    -- No edge leaves S.
    Definition Is_Closed(G: Graph(V: SSet), S: Powerset(V)): B =
        For all u, v: V, u is_in S and G(u, v) implies v is_in S;
    -- Each vertex of p has an edge to the next.
    Definition Is_Path(G: Graph(V: SSet), p: Str(V)): B =
        For all i: Z, 0 < i < |p| implies G(Element_At(i - 1, p), Element_At(i, p));

    Theorem Reaches_Itself:
        For all V: SSet, For all G: Graph(V), For all u: V, Is_Reachable(G, u, u);
    Proof
        Have Has_Walk(G, u, u, 0);
    end Reaches_Itself;

    Theorem Reaches_Along_Edge:
        For all V: SSet, For all G: Graph(V), For all u, v, w: V,
            Is_Reachable(G, u, v) and G(v, w) implies Is_Reachable(G, u, w);
    Proof
        Choose n: N such that Has_Walk(G, u, v, n);
        Have Has_Walk(G, u, w, n + 1);
    end Reaches_Along_Edge;

    -- What is reachable is the least closed set.
    Theorem Closed_Sets_Hold_What_They_Reach:
        For all V: SSet, For all G: Graph(V), For all S: Powerset(V), For all u, v: V,
            Is_Closed(G, S) and u is_in S and Is_Reachable(G, u, v) implies v is_in S;
    Proof
        Have For all x: V, For all n: N, Has_Walk(G, u, x, n) implies x is_in S;
        Proof
            Induction on n;
            Case n > 0 then
                Choose w: V such that Has_Walk(G, u, w, n - 1) and G(w, x);
                By Induction(w, n - 1);
            end;
        end;
    end Closed_Sets_Hold_What_They_Reach;

    Theorem Reachability_Is_Transitive:
        For all V: SSet, For all G: Graph(V), For all u, v, w: V,
            Is_Reachable(G, u, v) and Is_Reachable(G, v, w) implies Is_Reachable(G, u, w);
    Proof
        By Closed_Sets_Hold_What_They_Reach(G, {x: V | Is_Reachable(G, u, x)}, v, w);
    end Reachability_Is_Transitive;

    Theorem Last_Edge:
        For all V: SSet, For all G: Graph(V), For all u, v: V,
            Is_Reachable(G, u, v) and u /= v implies
                There exists w: V such that Is_Reachable(G, u, w) and G(w, v);
    Proof
        Choose n: N such that Has_Walk(G, u, v, n);
        Choose w: V such that Has_Walk(G, u, w, n - 1) and G(w, v);
        Witness w;
    end Last_Edge;

    Theorem More_Edges_Reach_More:
        For all V: SSet, For all G, H: Graph(V), For all u, v: V,
            (For all x, y: V, G(x, y) implies H(x, y)) and Is_Reachable(G, u, v) implies
                Is_Reachable(H, u, v);
    Proof
        By Closed_Sets_Hold_What_They_Reach(G, {x: V | Is_Reachable(H, u, x)}, u, v);
    end More_Edges_Reach_More;

    Theorem Paths_Reach:
        For all V: SSet, For all G: Graph(V), For all p: Str(V), For all i, j: N,
            Is_Path(G, p) and i <= j < |p| implies
                Is_Reachable(G, Element_At(i, p), Element_At(j, p));
    Proof
        Induction on j;
        Case i < j then
            By Induction(G, p, i, j - 1);
            By Reaches_Along_Edge(G, Element_At(i, p), Element_At(j - 1, p), Element_At(j, p));
        end;
    end Paths_Reach;

    Theorem Ranked_Graphs_Are_Acyclic:
        For all V: SSet, For all G: Graph(V), For all rank: V -> Z,
            (For all x, y: V, G(x, y) implies rank(x) < rank(y)) implies Is_Acyclic(G);
    Proof
        Have For all u, v: V, Is_Reachable(G, v, u) implies rank(v) <= rank(u);
        Proof
            By Closed_Sets_Hold_What_They_Reach(G, {x: V | rank(v) <= rank(x)}, v, u);
        end;
    end Ranked_Graphs_Are_Acyclic;
end Graph_Theory;

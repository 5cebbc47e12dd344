-- Quicksort, which turns to a heap where its pivots are bad, and so takes n log n time on any input.
-- It is not stable. The inner loops move entries whatever Compare says, so they have no branch to
-- mispredict.
Realization Quicksort_Realiz(
        Operation Compare(restores E, F: Entry): Boolean;
            ensures Compare = LEQV(E, F);
    ) for Sorting_Capability of Dynamic_Array_Template;
    uses Slice_Theory;

    Facility Heaps is Prioritizer_Template(Entry, Max_Int(), LEQV) realized by Heap_Realiz(Compare);

    -- The part from low to just before high lies between its two neighbours.
    Definition Is_Part(A: Dynamic_Array, low, high: Z): B =
        0 <= low <= high <= A.Length and
        (For all k: Z,
            low <= k < high implies
                (0 < low implies LEQV(A.At(low - 1), A.At(k))) and
                (high < A.Length implies LEQV(A.At(k), A.At(high))));
    Definition Rearranges(A, Old: Dynamic_Array, low, high: Z): B =
        A.Length = Old.Length and Is_Part(A, low, high) and
        Is_Permutation(Slice(A.At, 0, A.Length), Slice(Old.At, 0, Old.Length)) and
        (For all k: Z, (k < low or high <= k) implies A.At(k) = Old.At(k));
    Definition With(A: Dynamic_Array, i: Z, x: Entry): Dynamic_Array =
        (A.Length, lambda (k: Z).(if k = i then x else A.At(k)));
    Definition Is_Sorted(A: Dynamic_Array, low, high: Z): B =
        For all i, j: Z, low <= i < j < high implies LEQV(A.At(i), A.At(j));

    Operation Sort_By_Insertion(updates A: Dynamic_Array; evaluates Low, High: Integer);
        requires Is_Part(A, Low, High);
        ensures Rearranges(A, #A, Low, High) and Is_Sorted(A, Low, High);
    Procedure
        Var Next: Integer;

        Next := Low + (High - Low) mod 2;
        While Next < High
            maintaining Low <= Next <= High and (High - Next) mod 2 = 0 and
                Rearranges(A, #A, Low, High) and Is_Sorted(A, Low, Next);
            decreasing High - Next;
        do
            Insert_Two(A, Low, Next, High);
            Next := Next + 2;
        end;
    end Sort_By_Insertion;

    -- Two entries sink together, which halves the passes and their mispredicted ends.
    Operation Insert_Two(updates A: Dynamic_Array; evaluates Low, Next, High: Integer);
        requires Is_Part(A, Low, High) and Low <= Next < High - 1 and Is_Sorted(A, Low, Next);
        ensures Rearranges(A, #A, Low, High) and Is_Sorted(A, Low, Next + 2);
    Procedure
        Var I: Integer;
        Var First, Second, Passed: Entry;

        I := Next;
        First :=: A[I];
        Second :=: A[I + 1];
        While Low < I
            maintaining Low <= I <= Next and
                Rearranges(With(With(A, I, First), I + 1, Second), #A, Low, High) and
                (For all i, j: Z,
                    Low <= i < j < Next + 2 and (j < I or I + 1 < j) implies
                        LEQV(With(With(A, I, First), I + 1, Second).At(i), A.At(j)));
            decreasing I;
        do
            Passed :=: A[I - 1];
            If Compare(Passed, First) then
                Passed :=: First;
            end;
            If Compare(Passed, Second) then
                Passed :=: Second;
            end;
            A[I + 1] :=: Passed;
            I := I - 1;
        end;
        If not Compare(First, Second) then
            First :=: Second;
        end;
        A[I] :=: First;
        A[I + 1] :=: Second;
    end Insert_Two;

    Operation Pass_Through_Heap(updates A: Dynamic_Array; evaluates Low, High: Integer);
        requires 0 <= Low <= High <= A.Length;
        ensures A.Length = #A.Length and
            Is_Permutation(Slice(A.At, Low, High), Slice(#A.At, Low, High)) and
            (For all k: Z, (k < Low or High <= k) implies A.At(k) = #A.At(k)) and
            Is_Sorted(A, Low, High);
    Procedure
        Var P: Prioritizer;
        Var I: Integer;

        I := High;
        While Low < I
            maintaining Low <= I <= High and P.Bag = Multiset_Of(Slice(#A.At, I, High)) and
                (For all k: Z, k < I or High <= k implies A.At(k) = #A.At(k));
            decreasing I;
        do
            I := I - 1;
            Add_Entry(A[I], P);
        end;
        While I < High
            maintaining Low <= I <= High and ||P.Bag|| = High - I and
                Multiset_Of(Slice(A.At, Low, I)) + P.Bag = Multiset_Of(Slice(#A.At, Low, High)) and
                (For all k: Z, k < Low or High <= k implies A.At(k) = #A.At(k)) and
                Is_Sorted(A, Low, I) and
                (For all k: Z, For all x: Entry,
                    Low <= k < I and 0 < Multiplicity(x, P.Bag) implies LEQV(A.At(k), x));
            decreasing High - I;
        do
            Remove_A_Smallest_Entry(A[I], P);
            I := I + 1;
        end;
    end Pass_Through_Heap;

    Operation Sort_By_Heap(updates A: Dynamic_Array; evaluates Low, High: Integer);
        requires Is_Part(A, Low, High);
        ensures Rearranges(A, #A, Low, High) and Is_Sorted(A, Low, High);
    Procedure
        Pass_Through_Heap(A, Low, High);
    end Sort_By_Heap;

    -- The pivot ends at Split, and its equals above it.
    Operation Partition(updates A: Dynamic_Array; evaluates Low, High: Integer;
            replaces Split: Integer);
        requires Is_Part(A, Low, High) and Low + 8 <= High;
        ensures Low <= Split < High and Rearranges(A, #A, Low, High) and
            (For all k: Z, Low <= k < Split implies LEQV(A.At(k), A.At(Split))) and
            (For all k: Z, Split < k < High implies LEQV(A.At(Split), A.At(k)));
    Procedure
        Var I: Integer;
        Var Pivot: Entry;
        Var Stays: Boolean;

        A[Low] :=: A[Median(A, Low, High - Low)];
        Pivot :=: A[Low];
        Split := Low + 1;
        I := Split;
        While I < High
            maintaining Low < Split <= I <= High and
                Rearranges(With(A, Low, Pivot), #A, Low, High) and
                (For all k: Z, Low < k < Split implies LEQV(A.At(k), Pivot)) and
                (For all k: Z, Split <= k < I implies LEQV(Pivot, A.At(k)));
            decreasing High - I;
        do
            Stays := Compare(Pivot, A[I]);
            A[I] :=: A[Split];
            If not Stays then
                Split := Split + 1;
            end;
            I := I + 1;
        end;
        Split := Split - 1;
        Pivot :=: A[Low];
        A[Low] :=: A[Split];
    end Partition;

    -- Many equal entries would make every split uneven.
    Operation Gather_Least(updates A: Dynamic_Array; evaluates Low, High: Integer;
            replaces Last: Integer);
        requires Is_Part(A, Low, High) and Low < High and
            (For all k: Z, Low < k < High implies LEQV(A.At(Low), A.At(k)));
        ensures Low <= Last < High and Rearranges(A, #A, Low, High) and
            (For all i, j: Z, Low <= i <= Last and i < j < High implies LEQV(A.At(i), A.At(j)));
    Procedure
        Var I: Integer;

        Last := Low;
        I := Low + 1;
        While I < High
            maintaining Low <= Last < I <= High and Rearranges(A, #A, Low, High) and
                (For all k: Z, Low < k < High implies LEQV(A.At(Low), A.At(k))) and
                (For all k: Z, Low < k <= Last implies LEQV(A.At(k), A.At(Low)));
            decreasing High - I;
        do
            If Compare(A[I], A[Low]) then
                Last := Last + 1;
                A[I] :=: A[Last];
            end;
            I := I + 1;
        end;
    end Gather_Least;

    -- The position of the middle one of three entries, each chosen in the same way in a long part.
    Operation Median(restores A: Dynamic_Array; evaluates Low, Count: Integer): Integer;
        requires 0 <= Low and 8 <= Count and Low + Count <= A.Length;
        ensures Low <= Median < Low + Count;
    Recursive Procedure
        decreasing Count;
        Var Step, First, Last: Integer;

        Step := Count / 8;
        First := Low;
        Median := Low + 4 * Step;
        Last := Low + 7 * Step;
        If Step >= 8 then
            First := Median(A, First, Step);
            Median := Median(A, Median, Step);
            Last := Median(A, Last, Step);
        end;
        If Compare(A[Last], A[First]) then
            First :=: Last;
        end;
        If Compare(A[Median], A[First]) then
            Median :=: First;
        end;
        If Compare(A[Last], A[Median]) then
            Median := Last;
        end;
    end Median;

    Operation Sort_Part(updates A: Dynamic_Array; evaluates Low, High, Depth: Integer);
        requires Is_Part(A, Low, High) and 0 <= Depth;
        ensures Rearranges(A, #A, Low, High) and Is_Sorted(A, Low, High);
    Recursive Procedure
        decreasing 2 * Depth;
        Var Split: Integer;

        If High - Low <= 16 then
            Sort_By_Insertion(A, Low, High);
        else
            If Depth = 0 then
                Sort_By_Heap(A, Low, High);
            else
                Sort_By_Splitting(A, Low, High, Depth - 1);
            end;
        end;
    end Sort_Part;

    Operation Sort_By_Splitting(updates A: Dynamic_Array; evaluates Low, High, Depth: Integer);
        requires Is_Part(A, Low, High) and Low + 8 <= High and 0 <= Depth;
        ensures Rearranges(A, #A, Low, High) and Is_Sorted(A, Low, High);
    Recursive Procedure
        decreasing 2 * Depth + 1;
        Var Split: Integer;

        Partition(A, Low, High, Split);
        If Split = Low then
            Gather_Least(A, Low, High, Split);
            Sort_Part(A, Split + 1, High, Depth);
        else
            Sort_Part(A, Low, Split, Depth);
            Sort_Part(A, Split + 1, High, Depth);
        end;
    end Sort_By_Splitting;

    Procedure Sort(updates A: Dynamic_Array);
        Var Rest, Depth: Integer;

        Rest := Length(A);
        While Rest > 1 and Depth < 128
            maintaining 0 <= Depth;
            decreasing Rest;
        do
            Rest := Rest / 2;
            Depth := Depth + 2;
        end;
        Sort_Part(A, 0, Length(A), Depth);
    end Sort;
end Quicksort_Realiz;

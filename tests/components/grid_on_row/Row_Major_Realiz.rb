Realization Row_Major_Realiz for Grid_Template;
    Type Grid is represented by Record Cells: Array 0..Rows * Columns - 1 of Entry; end;
        correspondence Conc.G = lambda (r, c: Z).(G.Cells(r * Columns + c));
    end;

    Procedure Exchange(evaluates R, C: Integer; updates E: Entry; updates G: Grid);
        E :=: G.Cells[R * Columns + C]; -- breaks ensures: E :=: G.Cells[C * Rows + R];
    end Exchange;
end Row_Major_Realiz;

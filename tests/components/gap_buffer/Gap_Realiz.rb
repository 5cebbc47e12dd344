-- The free cells lie at the cursor.
Realization Gap_Realiz for Editor_Template;
    Type Buffer = Array 0..Capacity - 1 of Character;

    Shared Variables
        Var Cells: Buffer;
        Var Gap_Start, Gap_End: Integer;
        convention 0 <= Gap_Start <= Gap_End <= Capacity;
        correspondence Conc.Cursor = Gap_Start and
            Conc.Text = Iterated_Concatenation(0, Gap_Start - 1, Stringify_Z_Entity(Cells)) o
                Iterated_Concatenation(Gap_End, Capacity - 1, Stringify_Z_Entity(Cells));
        initialization
            Gap_End := Capacity;
        end;
    end;

    Procedure Insert(evaluates C: Character);
        Cells[Gap_Start] := C; -- breaks ensures: Cells[Gap_End - 1] := C;
        Gap_Start := Gap_Start + 1;
    end Insert;

    Procedure Delete();
        Gap_End := Gap_End + 1;
    end Delete;

    Procedure Move_Left();
        Gap_Start := Gap_Start - 1;
        Gap_End := Gap_End - 1;
        Cells[Gap_Start] :=: Cells[Gap_End]; -- breaks restores:
    end Move_Left;
end Gap_Realiz;

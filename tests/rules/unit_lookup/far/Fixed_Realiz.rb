Realization Fixed_Realiz for Answer_Template;
    Procedure Answer(): Integer;
        Answer := 1;
    end Answer;
end Fixed_Realiz;

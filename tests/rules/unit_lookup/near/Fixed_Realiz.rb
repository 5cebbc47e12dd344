Realization Fixed_Realiz for Question_Template;
    Procedure Question(): Integer;
        Question := 2;
    end Question;
end Fixed_Realiz;

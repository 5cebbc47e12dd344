Realization Zero_Realiz for Pair_Template;
    Type Choice is represented by Integer; convention c = 0; correspondence Conc.c = c; end;
end Zero_Realiz;

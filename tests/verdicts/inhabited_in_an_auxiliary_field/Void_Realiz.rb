Realization Void_Realiz for Void_Template;
    Type Void is represented by Integer; correspondence Conc.v = v; end;
end Void_Realiz;

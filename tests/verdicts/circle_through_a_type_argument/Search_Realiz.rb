Realization Search_Realiz for Search_Template;
end Search_Realiz;

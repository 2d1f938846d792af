-- Leaves the references to BibTeX, and asks for no package that a journal may lack.
local function latex(code)
  return pandoc.RawBlock("latex", code)
end

local function as_quotation(div)
  if div.classes:find_if(function(class) return class:find("^callout") end) then
    local first = div.content[1]
    if first and first.t == "Header" then
      div.content[1] = pandoc.Para(pandoc.Strong(first.content))
    end
    return pandoc.BlockQuote(div.content)
  end
end

local function small_print(span)
  if span.classes:includes("provenance") then
    return { pandoc.RawInline("latex", "{\\footnotesize\\upshape "), span, pandoc.RawInline("latex", "}") }
  end
end

function Pandoc(text)
  local list, is_placed = "\\bibliography{references}", not text.meta.references
  local function references(div)
    if div.identifier == "refs" and not is_placed then
      is_placed = true
      return latex("\\renewcommand{\\bibsection}{}\n" .. list) -- the text has its own heading
    end
  end
  text.blocks = text.blocks:walk({ Div = as_quotation, Span = small_print }):walk({ Div = references })
  if not is_placed then
    text.blocks:insert(latex(list))
  end
  return text
end

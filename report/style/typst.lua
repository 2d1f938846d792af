-- Typst takes no style from a class, so the provenance notes and the references get theirs here.
local function typst(code)
  return pandoc.RawInline("typst", code)
end

function Span(span)
  if span.classes:includes("provenance") then
    return { typst("#linebreak()#text(size: 7.5pt, fill: luma(90))["), span, typst("]") }
  end
end

-- A line may break inside a long formula, but not inside one of its brackets.
function Math(formula)
  if formula.mathtype == "InlineMath" and #formula.text < 70 and formula.text:find("%([^)]*[-+]") then
    return { typst("#box["), formula, typst("]") }
  end
end

function Div(div)
  if div.identifier == "refs" then
    return { pandoc.RawBlock("typst", "#[#set text(size: 9pt)\n#set par(justify: false)"), div, pandoc.RawBlock("typst", "]") }
  end
end

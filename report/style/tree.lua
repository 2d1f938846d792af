-- Puts the checked tree of `paper/staging.py` in the place of paper.qmd, which holds only options.
local PAGE_BREAKS = {
  typst = { "typst", "#pagebreak(weak: true)" },
  latex = { "latex", "\\clearpage" },
  docx = { "openxml", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>' },
}

local function page_break(div)
  if div.classes:includes("page-break") then
    return pandoc.RawBlock(table.unpack(PAGE_BREAKS[FORMAT] or { "html", '<div style="break-after: page"></div>' }))
  end
end

function Pandoc(options)
  local file = assert(io.open("paper.json"))
  local text = pandoc.read(file:read("a"), "json")
  file:close()
  for key, value in pairs(text.meta) do
    options.meta[key] = value
  end
  options.meta.crossref = { ["alg-prefix"] = pandoc.Inlines("Algorithm") } -- not "alg."
  if text.meta.thanks and FORMAT ~= "latex" then
    -- Quarto's other templates would not print it.
    options.meta.thanks = nil
    text.blocks:insert(1, pandoc.Para(pandoc.Emph(text.meta.thanks)))
  end
  options.blocks = text.blocks:walk({ Div = page_break }) .. options.blocks
  return options
end

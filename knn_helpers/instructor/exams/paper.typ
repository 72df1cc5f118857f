// A paper, or its key if the data has a seed.
#let data = json(bytes(sys.inputs.data))
#let is-key = data.seed != none
#let name = (if is-key { "Key to version " } else { "Version " }) + data.version
#let points(n) = [#n point#if n != 1 [s]]
#let worth(problem) = problem.parts.map(part => part.points).sum()
#let total = data.problems.map(worth).sum()
#let blank(width) = box(width: width, stroke: (bottom: 0.5pt))

#set document(title: data.title + ": " + name, date: none)
// As narrow as A4 and as short as Letter, so that it prints on either.
#set page(width: 210mm, height: 11in, margin: (x: 20mm, y: 19mm), footer: context {
  set text(9pt)
  [#name #h(1fr) Page #counter(page).display("1 of 1", both: true)]
})
#set text(size: if is-key { 10pt } else { 11pt }, lang: "en", region: "gb")
#set smartquote(enabled: false)
#show heading.where(level: 2): set text(11pt)

#data.course
= #data.title
#name. #points(total). About #data.minutes minutes.

#if is-key [
  *Not for students.* The seed is #data.seed. With it and the same arguments, this release of the
  course makes the same papers again.

  Where the paper asks for working, a right answer earns every point with sound working of any kind,
  and 1 point with none. Otherwise give a point for each step that is right, or that follows rightly
  from an earlier slip. Any other part is right or wrong.
] else [
  #v(4mm)
  Name: #blank(1fr) #h(5mm) Student number: #blank(40mm)

  You may use a scientific calculator. Where working is asked for, an answer alone earns 1 point.
  Keep three decimal places as you work; two are enough in an answer. All the data is synthetic.
]
#line(length: 100%)

#let rows(cells) = table(
  columns: cells.first().len(),
  align: right,
  inset: (x: 6pt, y: 3pt),
  stroke: (x, y) => if y == 0 { (bottom: 0.5pt) },
  ..cells.flatten(),
)

#let material(problem) = {
  if problem.setting != "" { par(problem.setting) }
  if problem.steps != () { enum(..problem.steps) }
  if problem.code != "" {
    show raw.line: line => [#box(width: 2.2em)[#line.number]#line.body]
    pad(left: 4mm, raw(problem.code, block: true))
  }
  if problem.picture != none {
    let height = if is-key { 42mm } else { 66mm }
    align(left, image(problem.picture.file, alt: problem.picture.alt, height: height))
  }
}

#let asked(part, problem) = {
  for (letter, option) in part.options { block(inset: (left: 4mm), spacing: 0.7em)[*#letter.* #option] }
  let room = box(height: part.room * 7mm)
  if problem.rows != () or part.is_worked {
    grid(columns: 2, if problem.rows != () { rows(problem.rows) }, room)
  }
  align(right, if part.choices == () [Answer: #blank(30mm)] else [
    Circle one: #for choice in part.choices [#h(5mm) #choice]
  ])
}

#let solved(part, problem) = {
  for (letter, option) in part.options { block(inset: (left: 4mm), spacing: 0.7em)[#letter. #option] }
  grid(columns: 2, column-gutter: if problem.rows == () { 0mm } else { 6mm },
    if problem.rows != () { rows(problem.rows) },
    {
      par[*Answer: #part.answer*]
      if part.is_worked { enum(..part.working.map(step => grid(columns: (1fr, auto), column-gutter: 3mm, step, [(1)]))) } else {
        par(part.working.join(" "))
      }
      for (value, hint) in part.slips { block(spacing: 0.6em)[_If #value:_ #hint] }
    },
  )
}

#for (number, problem) in data.problems.enumerate(start: 1) {
  block(breakable: false, width: 100%, below: 7mm, {
    [== Problem #number#if is-key [: #problem.topic] #h(1fr) #text(weight: "regular", points(worth(problem)))]
    material(problem)
    for (index, part) in problem.parts.enumerate(start: 1) {
      let has-parts = problem.parts.len() > 1
      par[#if has-parts { strong(numbering("(a) ", index)) }#part.question #if part.is_worked [Show your working.] #if has-parts [(#points(part.points))]]
      if is-key { solved(part, problem) } else { asked(part, problem) }
    }
  })
}

package timing

import (
	"cmp"
	"slices"
)

// Table is reports pivoted for display. Its lanes are the reports, in order.
type Table struct {
	Lanes    []Report
	Names    []string // of the lanes, all different
	Sections []Section
	// Overall is each lane's geometric mean of its ratios to the first lane. It leaves out those between
	// different work, unless there are no others.
	Overall []Ratio
}

// Section is rows that share columns. All Sized rows are in the first, and the others are grouped by
// the columns that they have.
type Section struct {
	Columns []Column
	Rows    []Row
}

// Row is one algorithm.
type Row struct {
	Algorithm Algorithm
	Operation Operation // of a Sized row; others have their operations as columns
	Label     string    // short: OpenSSL's label for a Sized row, and otherwise the id
	Cells     [][]Cell  // by lane, then by column
}

// Cell is a result in its place. Its Status is empty where the lane has no such cell.
type Cell struct {
	Result
	Ratio Ratio // to the first lane's cell; zero in the first lane
	// OtherWork is set where the ratio is between different work.
	OtherWork bool
}

// Shape returns the shape of the section's cells.
func (s Section) Shape() Shape { return s.Columns[0].Shape() }

// PublicKey reports whether the section's rates are operations per second.
//
// Deprecated: Use Shape.
func (s Section) PublicKey() bool { return s.Shape() != Sized }

// Pivot lays reports out as one table. Rows keep the order in which they first appear, and only
// equal cases share a cell.
func Pivot(reports []Report) Table {
	table := Table{Lanes: reports, Names: laneNames(reports), Sections: layOut(reports), Overall: make([]Ratio, len(reports))}
	results := make([]map[Case]Result, len(reports))
	for lane, report := range reports {
		results[lane] = make(map[Case]Result, len(report.Results))
		for _, result := range report.Results {
			results[lane][result.Case] = result
		}
	}
	equal, unequal := make([][]Ratio, len(reports)), make([][]Ratio, len(reports))
	for _, section := range table.Sections {
		for i := range section.Rows {
			row := &section.Rows[i]
			for lane := range reports {
				cells := make([]Cell, len(section.Columns))
				for j, column := range section.Columns {
					c := Case{row.Algorithm, cmp.Or(row.Operation, column.Operation), column.Bytes, column.Cost}
					cells[j].Result = results[lane][c]
					cells[j].Case = c
					if lane > 0 {
						cells[j].compare(reports[lane], reports[0], row.Cells[0][j].Result)
						ratios := equal
						if cells[j].OtherWork {
							ratios = unequal
						}
						ratios[lane] = append(ratios[lane], cells[j].Ratio)
					}
				}
				row.Cells = append(row.Cells, cells)
			}
		}
	}
	for lane := range reports {
		table.Overall[lane] = cmp.Or(Mean(equal[lane]), Mean(unequal[lane]))
	}
	return table
}

// OverallCell is a lane's Overall, marked if all that it rests on is other work.
func (t Table) OverallCell(lane int) Cell {
	for _, section := range t.Sections {
		for _, row := range section.Rows {
			for i := range row.Cells[lane] {
				if cell := &row.Cells[lane][i]; cell.Ratio.Value != 0 && !cell.OtherWork {
					return Cell{Ratio: t.Overall[lane]}
				}
			}
		}
	}
	return Cell{Ratio: t.Overall[lane], OtherWork: t.Overall[lane].Value != 0}
}

func (c *Cell) compare(lane, baseLane Report, base Result) {
	c.Ratio = RatioOf(lane, c.Result, baseLane, base)
	c.OtherWork = c.Ratio.Value != 0 && OtherWork(c.Result, base)
}

// OtherWork reports whether two results are known to be of different work.
func OtherWork(a, b Result) bool {
	return a.WorkCode != "" && b.WorkCode != "" && a.WorkCode != b.WorkCode
}

// layOut finds the sections, with their columns and their rows, but no cells.
func layOut(reports []Report) []Section {
	var bytes Section
	var keyRows []Row
	seenRow, seenSize := map[Case]bool{}, map[Column]bool{}
	operations := map[Algorithm][]Column{}
	for _, report := range reports {
		for _, result := range report.Results {
			key, column := result.Row(), result.Column()
			row := Row{Algorithm: key.Algorithm, Operation: key.Operation, Label: string(key.Algorithm)}
			if result.Shape() != Sized {
				if !seenRow[key] {
					keyRows = append(keyRows, row)
				}
				if !slices.Contains(operations[row.Algorithm], column) {
					operations[row.Algorithm] = append(operations[row.Algorithm], column)
				}
			} else {
				if !seenRow[key] {
					row.Label = cmp.Or(result.Label, row.Label)
					bytes.Rows = append(bytes.Rows, row)
				}
				if !seenSize[column] {
					seenSize[column] = true
					bytes.Columns = append(bytes.Columns, column)
				}
			}
			seenRow[key] = true
		}
	}
	var sections []Section
	if len(bytes.Rows) > 0 {
		slices.SortFunc(bytes.Columns, func(a, b Column) int { return cmp.Compare(a.Bytes, b.Bytes) })
		sections = append(sections, bytes)
	}
	for _, row := range keyRows {
		columns := operations[row.Algorithm]
		i := slices.IndexFunc(sections, func(s Section) bool { return slices.Equal(s.Columns, columns) })
		if i < 0 {
			i, sections = len(sections), append(sections, Section{Columns: columns})
		}
		sections[i].Rows = append(sections[i].Rows, row)
	}
	return sections
}

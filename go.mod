module github.com/rbacdoctor/kubectl-rbacdoctor

go 1.26.0

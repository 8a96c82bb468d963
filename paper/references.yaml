wang-tan:
  type: article
  title: Tractable and near-optimal adversarial algorithms for robust estimation in contaminated Gaussian models
  author: ["Wang, Ziyue", "Tan, Zhiqiang"]
  date: 2021
  parent: {type: periodical, title: "arXiv:2112.12919"}
gao:
  type: article
  title: Robust regression via multivariate regression depth
  author: "Gao, Chao"
  date: 2017
  parent: {type: periodical, title: "arXiv:1702.04656"}
huber:
  type: article
  title: Robust estimation of a location parameter
  author: "Huber, Peter J."
  date: 1964
  page-range: 73-101
  parent: {type: periodical, title: The Annals of Mathematical Statistics, volume: 35, issue: 1}
chen-gao-ren:
  type: article
  title: Robust covariance matrix estimation via matrix depth
  author: ["Chen, Mengjie", "Gao, Chao", "Ren, Zhao"]
  date: 2015
  parent: {type: periodical, title: "arXiv:1506.00691"}
gao-yao-zhu:
  type: repository
  title: "Generative adversarial nets for robust scatter estimation: a proper scoring rule perspective (the authors' code)"
  author: ["Gao, Chao", "Yao, Yuan", "Zhu, Weizhi"]
  date: 2019
  url: https://github.com/zhuwzh/Robust-GAN-Scatter
rousseeuw-hubert:
  type: article
  title: Regression depth
  author: ["Rousseeuw, Peter J.", "Hubert, Mia"]
  date: 1999
  page-range: 388-402
  parent: {type: periodical, title: Journal of the American Statistical Association, volume: 94, issue: 446}
mizera:
  type: article
  title: "On depth and deep points: a calculus"
  author: "Mizera, Ivan"
  date: 2002
  page-range: 1681-1736
  parent: {type: periodical, title: The Annals of Statistics, volume: 30, issue: 6}
mcd:
  type: article
  title: A fast algorithm for the minimum covariance determinant estimator
  author: ["Rousseeuw, Peter J.", "Van Driessen, Katrien"]
  date: 1999
  parent: {type: periodical, title: Technometrics, volume: 41}
rrcov:
  type: article
  title: An object-oriented framework for robust multivariate analysis
  author: ["Todorov, Valentin", "Filzmoser, Peter"]
  date: 2009
  page-range: 1-47
  parent: {type: periodical, title: Journal of Statistical Software, volume: 32, issue: 3}
robustbase:
  type: misc
  title: "robustbase: basic robust statistics (R package)"
  author: ["Maechler, M.", "Rousseeuw, P.", "Croux, C.", "Todorov, V.", "Ruckstuhl, A.", "Salibian-Barrera, M.", "Verbeke, T.", "Koller, M.", "Conceicao, E. L.", "di Palma, M. A."]
  date: 2026
robusthd:
  type: article
  title: "robustHD: an R package for robust regression with high-dimensional data"
  author: "Alfons, Andreas"
  date: 2021
  parent: {type: periodical, title: Journal of Open Source Software, volume: 6, issue: 67}
quantreg:
  type: misc
  title: "quantreg: quantile regression (R package)"
  author: "Koenker, Roger"
  date: 2025
yohai:
  type: article
  title: High breakdown-point and high efficiency robust estimates for regression
  author: "Yohai, Victor J."
  date: 1987
  page-range: 642-656
  parent: {type: periodical, title: The Annals of Statistics, volume: 15, issue: 2}
rousseeuw-yohai:
  type: anthos
  title: Robust regression by means of {S}-estimators
  author: ["Rousseeuw, Peter J.", "Yohai, Victor J."]
  date: 1984
  page-range: 256-272
  parent: {type: anthology, title: Robust and Nonlinear Time Series Analysis, publisher: Springer}
